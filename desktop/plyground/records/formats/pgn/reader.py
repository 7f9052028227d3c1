"""Reads PGN. A game that is not in its grammar is read as a list of moves, with the same tags."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from plyground.errors import IllegalMoveError, NotationError, Note, RecordError, quote
from plyground.games import Position, Side
from plyground.records import steps
from plyground.records.formats import fen, sgf, transcript
from plyground.records.formats.pgn import NAGS, OTHER_NAGS, OTHER_TAGS, TAGS, TERMINATIONS
from plyground.records.formats.pgn.tokens import Section, Tags, sections
from plyground.records.formats.sgf import othello
from plyground.records.formats.sgf.node import Node, to_sgf
from plyground.records.game_info import clean_text, date_to_keep, read_result, result_by, result_of
from plyground.records.moves import play_moves
from plyground.records.record import DRAW, MAX_NODES, Games, Record, too_long

START = re.compile(
    rb'\[(?<![^\s\]]\[)\s*+(?i:Event|Site|Date|Round|White|Black|Result|FEN)\s*+".{0,999}?"\s*+\]'
)
SNIFFED_GAMES = 20

_ANY_TAG = re.compile(rb'^\[\w+\s+".{0,999}"\]', re.MULTILINE)
_NAME = re.compile(rb"\d+(?=\.)|[a-h][1-8]")
_KEYS = {name.lower(): key for name, key in TAGS.items()}
_SUFFIXES = {b"!": "$1", b"?": "$2", b"!!": "$3", b"??": "$4", b"!?": "$5", b"?!": "$6"}
_WINS = {"1-0": "B+", "0-1": "W+", "1/2-1/2": DRAW}
"""The first number is Black's, as in Edax and in a score."""
_ASIDES = ("comment", "open", "unclosed")
_EDAX_SCORE = re.compile(rb"\{(?:.* wins -?\d+-\d+|Draw 32-32)\}")


class _NotPgnError(Exception):
    """Movetext that only the reader of transcripts can make sense of, or say what is wrong with."""


def is_pgn(head: bytes) -> bool:
    """Whether a text with none of the usual tags has other tags, or PGN's notes among its moves."""
    if _ANY_TAG.search(head):
        return transcript.is_transcript(head)
    for section in itertools.islice(sections(head[: 1 << 16]), SNIFFED_GAMES):
        # Among moves with no numbers, a semicolon more likely parts them than starts a comment.
        starts = {token[0].strip()[:2] for token in section.tokens}
        if b"1." not in starts and any(start.startswith(b";") for start in starts):
            return False
        kinds = {token.lastgroup for token in section.tokens}
        if section.has_moves and kinds & {"comment", "open", "nag", "result", "escape"}:
            return section.is_pgn and transcript.is_transcript(section.main_line())
    return False


def read(text: bytes) -> Games:
    for section in sections(text):
        try:
            notes = _notes(section)
            for item in _games(section):
                if notes and isinstance(item, Record):
                    item, notes = item._replace(notes=notes + item.notes), ()
                yield item, section.end
        except RecordError as error:
            yield error, section.end


def _notes(section: Section) -> tuple[Note, ...]:
    """Notes on text among the tags, and on a result that the one after the moves contradicts."""
    notes = (transcript.ignored_note(section.ignored),) if section.ignored else ()
    marker, tag = _marker(section), section.tags.get("result", ("", ""))[1]
    if marker in _WINS and _result(clean_text(tag))[:1] not in ("", _WINS[marker][0]):
        note = Note("it gives two results, so {text} is ignored", text=marker)
        return (*notes, note)
    return notes


def _marker(section: Section) -> str:
    """The result after the moves."""
    results = (token[0] for token in reversed(section.tokens) if token.lastgroup == "result")
    return next(results, b"").strip().decode()


def _games(section: Section) -> Iterator[Record | RecordError]:
    if len(section.tokens) > MAX_NODES:
        raise too_long()
    tags = section.tags
    start = fen.read(tags["fen"][1]) if "fen" in tags else othello.start()
    try:
        if section.depth or not section.is_pgn:
            raise _NotPgnError
        if tags or section.has_moves:
            yield _game(section, start)
    except _NotPgnError:
        yield from _transcripts(section, start)


def _transcripts(section: Section, start: Position) -> Iterator[Record | RecordError]:
    root = _root(section.tags, "")
    games = transcript.read(section.main_line(), start.initial(), root)
    stray = next((t[0] for t in section.tokens if t.lastgroup in ("word", "unclosed")), b"").strip()
    item = None
    for item, _end in games:
        if isinstance(item, Record) and any(t.lastgroup in _ASIDES for t in section.tokens):
            yield item.with_note(Note("it is not strict PGN, so only its main line is read"))
        else:
            yield item
    if item is None and section.tags:
        raise RecordError("{text} is not a move", text=quote(stray or b"("))


def _game(section: Section, start: Position) -> Record:
    is_edax = section.tags.get("site", ("", ""))[1] == "edax"
    tokens = [t for t in section.tokens if not (is_edax and _EDAX_SCORE.match(t[0].lstrip()))]
    marker = _marker(section)
    words = [word for token in tokens for word in _words(token)]
    try:
        if all(kind in ("move", "number", "result") for kind, _ in words):
            position, tree = start, None
            play_moves(position, _main_moves(words, position))
        else:
            tree, position = _tree(words, start)
    except (RecordError, NotationError, IllegalMoveError):
        raise _NotPgnError from None
    # A running count of the discs is no result.
    is_final = position.to_move is None or marker in _WINS or _total(marker) == position.pass_move
    root = _root(section.tags, marker if is_final and section.has_ended else "")
    if tree is None:
        return othello.write_with_root(position, root)
    if "RE" not in root and (outcome := position.outcome()):
        root |= sgf.node_of({"RE": result_of(outcome.winner, outcome.margin)})
    tree.properties |= root | othello.root_for(start)
    return othello.read(to_sgf(tree, start.rows))


def _words(token: re.Match[bytes]) -> list[tuple[str, bytes]]:
    """A token's kind and text, or those of each number and move in a run of them."""
    kind = token.lastgroup or ""
    if kind == "line":
        names = _NAME.findall(token[kind].lower())
        return [("number" if name.isdigit() else "move", name) for name in names]
    return [] if kind == "escape" else [(kind, token[kind])]


def _main_moves(words: list[tuple[str, bytes]], position: Position) -> Iterator[int]:
    count = 0
    for kind, text in words:
        if kind == "move":
            count += 1
            yield _move(text, position)
        elif text == b"1" and count > 1:  # Another game, after one with no result.
            raise _NotPgnError


def _move(text: bytes, position: Position) -> int:
    return position.parse_move(text.decode()) if text[1:].isdigit() else position.pass_move


@dataclass
class _Line:
    """The main line or a variation, as far as it has been read."""

    node: Node
    position: Position | None
    """None after an illegal move, which a variation may have."""
    side: Side
    parent: Node | None = None
    """That of `node`, once the line has a move."""
    comments: list[str] = field(default_factory=list)
    """Those before a variation's first move."""

    def play(self, move: int, pass_move: int, is_main: bool) -> None:
        if position := self.position:
            if move == pass_move and position.to_move is None:
                return
            if move != pass_move and position.legal_moves() == [pass_move]:
                self.play(pass_move, pass_move, is_main)
            try:
                position.play(move)
            except IllegalMoveError:
                if is_main:
                    raise
                self.position = None
        step = steps.play(self.side, move if move < pass_move else steps.NOWHERE)
        self.parent, self.node = self.node, Node([step], self.node.number + 1, move, self.side)
        self.parent.children.append(self.node)
        self.side = self.side.other

    def variation(self) -> "_Line":
        """The line that replaces the last move."""
        if self.parent is None:
            return _Line(self.node, self.position and self.position.copy(), self.side)
        position = self.position and self.position.copy()
        if position:
            position.undo()
        return _Line(self.parent, position, self.side.other)


def _tree(words: list[tuple[str, bytes]], start: Position) -> tuple[Node, Position]:
    """The root of a game with annotations, and the position at the end of its main line."""
    root, position = Node([]), start.copy()
    lines = [_Line(root, position, start.to_move or Side.FIRST)]
    main_line, comments = {root}, dict[Node, list[str]]()
    for kind, text in words:
        line, is_main = lines[-1], len(lines) == 1
        if kind == "move":
            line.play(_move(text, start), start.pass_move, is_main)
            comments.setdefault(line.node, []).extend(line.comments)
            line.comments.clear()
            if is_main:
                main_line |= {line.node, line.parent or root}
        elif kind == "open":
            lines.append(line.variation())
        elif kind == "close":
            aside = " ".join(lines.pop().comments)  # Brackets with no move in them.
            comments.setdefault(lines[-1].node, []).append(aside)
        elif kind == "nag" and line.parent:
            nag = _SUFFIXES.get(text) or text.decode()
            key, value = NAGS.get(nag, (OTHER_NAGS, text[1:]))
            line.node.properties.setdefault(key, []).append(value)
        elif kind == "number" and text == b"1" and is_main and line.node.number > 1:
            raise _NotPgnError
        elif kind not in ("number", "nag") and (kind != "result" or not (is_main or text == b"*")):
            said = text if kind != "comment" else text[1 : -1 if text[:1] == b"{" else None]
            is_early = not (is_main or line.parent)
            waiting = line.comments if is_early else comments.setdefault(line.node, [])
            waiting.append(said.decode(errors="replace").strip())
    for node, parts in comments.items():
        node.properties |= sgf.node_of({"C": "\n".join(parts).strip()})
    for node in main_line:  # A variation may have come before the first move.
        node.children.sort(key=lambda child: child not in main_line)
        node.ends_line = bool(node.children) and node.children[0] not in main_line
    return root, position


def _root(tags: Tags, marker: str) -> sgf.Node:
    """The SGF properties of a game's tags. `marker` is the result after its moves."""
    known = {key: clean_text(value) for key, (_, value) in tags.items()}
    values = {_KEYS[key]: value for key, value in known.items() if key in _KEYS and value != "?"}
    result = _result(values.get("RE", "")) or _result(marker)
    used = {*_KEYS, "fen", "setup"}
    ending = TERMINATIONS.get(known.get("termination", "").lower())
    if ending and result.endswith("+"):
        result, used = result + ending, used | {"termination"}
    root = sgf.node_of(values | {"RE": result, "DT": date_to_keep(values.get("DT", ""))})
    others = (f"{name}:{value}" for key, (name, value) in tags.items() if key not in used)
    kept = [sgf.node_of({OTHER_TAGS: text})[OTHER_TAGS][0] for text in others]
    return root | {OTHER_TAGS: kept} if kept else root


def _result(text: str) -> str:
    if text in _WINS or not (score := re.fullmatch(r"(\d\d?) ?- ?(\d\d?)", text)):
        return _WINS.get(text) or read_result(text)
    result = result_by(int(score[1]) - int(score[2]))
    return result if _total(text) > 2 else result.rstrip("12")


def _total(score: str) -> int:
    return sum(map(int, re.findall(r"\d+", score)))
