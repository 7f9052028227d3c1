"""Othello as plain text: lists of moves, however they are set out, and boards."""

import io
import itertools
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from plyground.errors import NotationError, Note, RecordError, quote
from plyground.games import Position, Side
from plyground.records.formats import fen, losses, sgf
from plyground.records.formats.sgf import othello
from plyground.records.moves import play_moves, with_result
from plyground.records.record import GameInfo, Games, Record

MAX_LINE_BYTES = 5000
OPENINGS = ("f5", "e6", "d3", "c4")

SNIFFED_LINES = 2000

_MOVE = r"[a-h][1-8]"
_COMMENT = re.compile(r"\([^()]*\)|\{[^{}]*\}")
_WORD = re.compile(r"[a-z0-9]+|(?<!-)--(?!-)|[^\W\da-z_]+")
_MOVES = re.compile(rf"\d*(?:(?:{_MOVE}|pass|p[as])\d*)+|--")
_NAME = re.compile(rf"{_MOVE}|pass|p[as]|--")
_LABEL = re.compile(r"\d+|[bwxo]|black|white|moves?|[手目黒白흑백수]+")
_TO_MOVE = re.compile(r"^to (?:move|play)\b", re.I)
_TYPO = re.compile(rf"[a-z]\d\d?|(?:{_MOVE}){{2}}.*|.*(?:{_MOVE}){{3}}.*")
_WRAP = re.compile(rb"(?<=[1-8][a-hA-H])\n(?=[1-8](?:[a-hA-H][1-8]|\n|\Z))")
_NUMBER = re.compile(r"(?:move)?\W{0,9}(\d{1,3})(?!\d)", re.I)
_CELL = r"(?:[-.x*obw]\s*)"
_SIDE = r"(black|white|(?!b[1-8])[x*obw](?!(?!pa)[a-z]{2}))(?![-.x*o]|\s+[-.x*o])"
_BOARDS = [re.compile(rf"({_CELL}{{{cells}}}){_SIDE}(.*)", re.I) for cells in (64, 36, 16)]
_BARE_BOARD = re.compile(
    r"((?:[-.x*o]{8}\s*){8}|(?:[-.x*o]\s+){63}[-.x*o]|(?:[-.x*o]{6}\s*){6})"
    r"(?!\s*[-.x*o]+(?![a-z]))(.*)",
    re.I,
)
"""A board with no side to move. Its spacing is even, unlike that of one that lacks a cell."""
_GGF_BOARD = re.compile(
    rb"^[ \t]*(?:(?:BO)?\[\s*)?[468]\s+((?:[-*O]\s*+){17,65}\]|(?:[-*O]\ ?){36,64}\ [*O]$)",
    re.I | re.M,
)
_ROW = re.compile(r"(?:[1-8][\s|]+)?((?:[-.x*o]\s*){8}|[-.x*o]{64})(?:[\s|]+[1-8])?", re.I)
_SYMBOLS = re.compile(r"(?=.*[x*])(?=.*o)[-.x*o\s]{30,}", re.I)
_EDAX_MOVES = re.compile(
    rf";(?:(?:\s+(?:{_MOVE}|p[as])\s*)?(?:(?:{_MOVE}|p[as])\s*)+|(?:{_MOVE}){{2}}.*)", re.I
)
"""What follows a board in Edax's files, even if damaged. Other text after `;` is a comment."""
NEW_GAME = " (new game)"
"""It keeps a very short game from being read as the rest of the one before."""


class _Board(NamedTuple):
    position: Position | RecordError
    rest: str = ""
    """The text after it on its line."""
    notes: tuple[Note, ...] = ()


class _Moves(NamedTuple):
    names: list[str]
    stray: str | None = None
    """The first word among them that is no move."""
    ignored: str = ""
    """The words around them, or an aside."""


@dataclass
class _Game:
    position: Position = field(default_factory=othello.start)
    root: sgf.Node = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    moves: int = 0
    lines: int = 0
    """How many lines its moves are on."""
    has_board: bool = False
    is_whole: bool = False
    """It is a board and a semicolon, as Edax writes a whole game on one line."""
    error: RecordError | None = None
    ignored: str = ""
    """The first text in it or beside it that is not read."""

    @property
    def has_begun(self) -> bool:
        return bool(self.moves or self.has_board or self.error)

    def play(self, moves: _Moves) -> None:
        names, stray, ignored = moves
        self.ignored = self.ignored or ignored
        try:
            if not self.error:
                play_moves(self.position, _parse(self.position, names), self.moves)
                if stray:
                    raise RecordError("{text} is not a move", text=quote(stray))
        except RecordError as error:
            self.error = error
        self.moves, self.lines = self.moves + len(names), self.lines + 1

    def is_continued_by(self, line: str, names: list[str]) -> bool:
        """Whether a line goes on with this game. A file may have a move or a game to a line."""
        if self.position.to_move is None or line.endswith(NEW_GAME):
            return False
        if self.is_whole and _are_legal(othello.start(), names):
            return not self.moves and self.position.key == othello.start().key
        if number := _NUMBER.match(line):
            if int(number[1]) == 1:
                return not self.moves
            if not _are_legal(othello.start(), names) or len(names) < 3:
                return True
        is_move_of_list = len(names) < 2 and (self.lines > 1 or self.moves < 3)
        if is_move_of_list or names[0] not in OPENINGS or (self.has_board and not self.moves):
            return True
        fits = not self.error and _are_legal(self.position.copy(), names)
        is_opening = _are_legal(othello.start(), names)
        return fits and not is_opening if len(names) > 2 else fits or not is_opening

    def set_up(self, board: _Board) -> None:
        if isinstance(board.position, RecordError):
            self.error = board.position
            return
        self.position, self.has_board, self.notes = board.position, True, board.notes
        self.is_whole = board.rest.startswith(";")
        if self.is_whole and not _EDAX_MOVES.fullmatch(board.rest):
            # The scores of a problem's moves.
            self.root = self.root | sgf.node_of({"C": board.rest.strip("; ")})
        else:
            self.play(_moves(_TO_MOVE.sub("", board.rest).strip()))

    def record(self) -> Record | RecordError:
        if self.error:
            return self.error
        record = othello.write_with_root(self.position, self.root)
        if self.ignored:
            record = record.with_note(ignored_note(self.ignored))
        return record._replace(notes=record.notes + self.notes) if self.notes else record


def read(text: bytes, start: Position | None = None, root: sgf.Node | None = None) -> Games:
    """Reads the games. The first may be given a position to start from, and its details."""
    game = _Game(start or othello.start(), root or {})
    heading = ""  # Text between two games counts as the later one's.
    for line, excess, at in _lines(text):
        board = _board(line)
        names, stray, ignored = moves = _Moves([]) if board else _moves(line)
        if not (board or names or stray):
            heading = heading or ignored or excess
            continue
        is_new = board or (set(names) - {"pass"} and not game.is_continued_by(line, names))
        if is_new and game.has_begun:
            yield game.record(), at
            game = _Game()
        game.ignored, heading = game.ignored or heading or ignored or excess, ""
        if board:
            game.set_up(board)
        else:
            game.play(moves)
    if game.has_begun:
        game.ignored = game.ignored or heading
        yield game.record(), len(text)


def ignored_note(text: str | bytes) -> Note:
    return Note("text such as {text!r} is ignored", text=quote(text))


def is_transcript(head: bytes) -> bool:
    for line, _excess, _at in itertools.islice(_lines(head), SNIFFED_LINES):
        names, stray, _ignored = _moves(line)
        if _board(line) or (names and (names[0] in OPENINGS or (len(names) > 2 and not stray))):
            return True
    return False


def write(text: bytes, lost: set[Note]) -> bytes:
    """Writes the main line's moves, after the board if the game starts from an unusual one."""
    game = sgf.Game.parse(text)
    position = othello.final_position(game)
    first = position.initial()
    is_counted = sgf.simple_text(game.root, "RE") == with_result(GameInfo(), position).result
    lost |= losses.of_main_line(game, first.rows)
    lost |= losses.of_properties(game, ["RE"] if is_counted else [], ())
    if position.moves[-1:] == [position.pass_move]:
        lost.add(losses.LAST_PASS)
    line = "".join(position.format_move(m) for m in position.moves if m != position.pass_move)
    if not (line and first.rows == othello.STANDARD_SIZE and othello.is_standard_start(first)):
        cells = "".join("-XO"[content] for content in first.cells())
        line = f"{cells} {'O' if first.to_move is Side.SECOND else 'X'} {line}".rstrip()
    return f"{line}{NEW_GAME * (len(line) < 6)}\n".encode()


def _lines(text: bytes) -> Iterator[tuple[str, str, int]]:
    """Yields each line, an excerpt of what is beyond its greatest length, and where it ends.

    A board that is drawn in rows comes as one line.
    """
    text = _GGF_BOARD.sub(
        lambda found: b"".join(found[1].split()).rstrip(b"]"), _WRAP.sub(b"", text)
    )
    file, rows = io.BytesIO(text), ""
    for raw in file:
        line = unicodedata.normalize("NFKC", raw[:MAX_LINE_BYTES].decode(errors="replace")).strip()
        row, excess = _ROW.fullmatch(line), quote(raw[MAX_LINE_BYTES:].strip())
        if len(rows) == 64 and (row or _board(line)):  # It is not this board's side to move.
            yield rows, "", file.tell()
            rows = ""
        if row and len(rows) < 64 and not excess:
            rows += "".join(row[1].split())
        elif excess or (line and "".join(line.lower().split()) != "abcdefgh"):
            yield f"{rows} {line}" if len(rows) == 64 else line, excess, file.tell()
            rows = ""
    if len(rows) == 64:
        yield rows, "", len(text)


def _board(line: str) -> _Board | None:
    """The board that begins the line."""
    for pattern in _BOARDS:
        if found := pattern.fullmatch(line):
            to_move = Side.SECOND if found[2][0].upper() in "OW" else Side.FIRST
            if position := othello.read_board(found[1], to_move):
                return _Board(position, found[3].strip())
    if found := fen.PATTERN.match(line):
        try:
            return _Board(fen.read(found[0]), line[found.end() :].strip())
        except RecordError as error:
            return _Board(error)
    if not _SYMBOLS.match(line):
        return None
    if found := _BARE_BOARD.fullmatch(line):
        return _guess_side(found[1], found[2].strip())
    return _Board(RecordError("a board is 64 of X, O or -, then X or O for the side to move"))


def _guess_side(symbols: str, rest: str) -> _Board:
    """Black moves when the number of discs is even, unless that side must have passed."""
    discs = len(re.findall("[x*o]", symbols, re.I))
    sides = (Side.SECOND, Side.FIRST) if discs % 2 else (Side.FIRST, Side.SECOND)
    boards = [board for side in sides if (board := othello.read_board(symbols, side))]
    names = _moves(rest).names if not rest.startswith(";") or _EDAX_MOVES.fullmatch(rest) else []
    able = (b for b in boards if b.legal_moves() != [b.pass_move] and _are_legal(b.copy(), names))
    position = next(able, boards[0])
    if position.to_move is Side.SECOND:
        note = Note("the board does not say who is to move, so White is assumed")
    else:
        note = Note("the board does not say who is to move, so Black is assumed")
    return _Board(position, rest, (note,))


def _moves(line: str) -> _Moves:
    """The moves on a line.

    Words may stand before and after them, but a sentence that names a move or two has none.
    """
    line = line.removesuffix(NEW_GAME)
    aside = found[0] if (found := _COMMENT.search(line)) else ""
    words = [w for w in _WORD.findall(_COMMENT.sub(" ", line.lower())) if not _LABEL.fullmatch(w)]
    places = [i for i, word in enumerate(words) if _MOVES.fullmatch(word) or _TYPO.fullmatch(word)]
    if not places:
        return _Moves([], ignored=line if words else aside)
    names: list[str] = []
    span = words[places[0] : places[-1] + 1]
    stray = next((word for word in span if not _MOVES.fullmatch(word)), None)
    for word in itertools.takewhile(_MOVES.fullmatch, span):
        names += [name if name[1].isdigit() else "pass" for name in _NAME.findall(word)]
    cells = len(re.findall(_MOVE, " ".join(span)))
    follows_words = places[0] > 0 or span[0] in ("ps", "pa")
    is_sentence = follows_words and (cells < 3 or len(places) < len(span))
    if is_sentence or (not cells and (len(words) > 1 or stray)):
        return _Moves([], ignored=line)
    around = words[: places[0]] or words[places[-1] + 1 :]
    return _Moves(names, stray, " ".join(around) or aside)


def _are_legal(position: Position, names: list[str]) -> bool:
    try:
        play_moves(position, _parse(position, names))
    except RecordError:
        return False
    return True


def _parse(position: Position, names: list[str]) -> Iterator[int]:
    for name in names:
        try:
            yield position.parse_move(name)
        except NotationError:
            raise RecordError("{text} is not a move", text=name) from None
