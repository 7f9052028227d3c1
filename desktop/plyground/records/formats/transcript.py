"""Othello as plain text: lists of moves, however they are set out, and boards."""

import io
import itertools
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from plyground.errors import NotationError, RecordError, quote
from plyground.games import Position, Side
from plyground.records.formats import sgf
from plyground.records.formats.sgf import othello
from plyground.records.game_info import clean_text, read_date, result_by
from plyground.records.moves import play_moves
from plyground.records.record import GameInfo, Games, Record

MAX_LINE_BYTES = 5000
OPENINGS = ("f5", "e6", "d3", "c4")

SNIFFED_LINES = 2000

_MOVE = r"[a-h][1-8]"
_COMMENT = re.compile(r"\([^()]*\)|\{[^{}]*\}")
_WORD = re.compile(r"[a-z0-9]+|(?<!-)--(?!-)|[^\W\da-z_]+")
_MOVES = re.compile(rf"\d*(?:(?:{_MOVE}|pass|p[as])\d*)+|--")
_NAME = re.compile(rf"{_MOVE}|pass|p[as]|--")
_LABEL = re.compile(r"\d+|[bwxo]|black|white|move|[手目黒白흑백수]+")
_TYPO = re.compile(rf"[a-z]\d\d?|(?:{_MOVE}){{2}}.*|.*(?:{_MOVE}){{3}}.*")
_WRAP = re.compile(rb"(?<=[1-8][a-hA-H])\n(?=[1-8](?:[a-hA-H][1-8]|\n|\Z))")
_NUMBER = re.compile(r"(?:move)?\W{0,9}(\d{1,3})(?!\d)", re.I)
_BOARDS = [
    re.compile(
        rf"((?:[-.x*obw]\s*){{{cells}}})(black|white|[x*obw])(?![-.x*o]|\s+[-.x*o])(.*)", re.I
    )
    for cells in (64, 36, 16)
]
_ROW = re.compile(r"(?:[1-8][\s|]+)?((?:[-.x*o]\s*){8}|[-.x*o]{64})(?:[\s|]+[1-8])?", re.I)
_SYMBOLS = re.compile(r"(?=.*x)(?=.*o)[-.x*o\s]{30,}", re.I)
_TAG = re.compile(r'\[(\w+)\s+"(.*)"\]')


@dataclass
class _Game:
    position: Position = field(default_factory=othello.start)
    tags: dict[str, str] = field(default_factory=dict)
    comment: str = ""
    moves: int = 0
    has_board: bool = False
    error: RecordError | None = None

    @property
    def has_begun(self) -> bool:
        return bool(self.moves or self.has_board or self.error)

    def play(self, names: list[str], stray: str | None) -> None:
        try:
            if not self.error:
                play_moves(self.position, _parse(self.position, names), self.moves)
                if stray:
                    raise RecordError("{text} is not a move", text=quote(stray))
        except RecordError as error:
            self.error = error
        self.moves += len(names)

    def is_continued_by(self, line: str, names: list[str]) -> bool:
        """Whether a line goes on with this game. A file may have a move or a game to a line."""
        if self.position.to_move is None:
            return False
        if number := _NUMBER.match(line):
            if int(number[1]) == 1:
                return not self.moves
            if not _are_legal(othello.start(), names) or len(names) < 3:
                return True
        if len(names) < 2 or names[0] not in OPENINGS or (self.has_board and not self.moves):
            return True
        fits = not self.error and _are_legal(self.position.copy(), names)
        is_opening = _are_legal(othello.start(), names)
        return fits and not is_opening if len(names) > 2 else fits or not is_opening

    def record(self) -> Record | RecordError:
        tags, result = self.tags, ""
        if score := re.fullmatch(r"(\d\d?)-(\d\d?)", tags.get("result", "")):
            lead = int(score[1]) - int(score[2])
            is_count = int(score[1]) + int(score[2]) > 2  # And not 1-0, as in chess.
            result = result_by(lead) if is_count else result_by(lead).rstrip("12")
        black, white, date, event = (tags.get(k, "") for k in ("black", "white", "date", "event"))
        info = GameInfo(black, white, result=result, date=read_date(date), event=event)
        return self.error or othello.write(self.position, info, comment=self.comment)


def read(text: bytes) -> Games:
    game = _Game()
    for line, at in _lines(text):
        tag, board = _TAG.fullmatch(line), _board(line)
        names, stray = _moves(board[1] if board else line)
        is_new = tag or board or (set(names) - {"pass"} and not game.is_continued_by(line, names))
        if is_new and game.has_begun:
            yield game.record(), at
            game = _Game()
        if tag:
            game.tags[tag[1].lower()] = clean_text(tag[2])
        elif board and isinstance(board[0], RecordError):
            game.error = board[0]
        elif board and isinstance(board[0], Position):
            game.position, game.has_board = board[0], True
            if board[1].startswith(";"):  # The scores of a problem's moves.
                game.comment = board[1].strip("; ")
            else:
                game.play(names, stray)
        elif names or stray:
            game.play(names, stray)
    if game.has_begun:
        yield game.record(), len(text)


def is_transcript(head: bytes) -> bool:
    for line, _at in itertools.islice(_lines(head), SNIFFED_LINES):
        names, stray = _moves(line)
        if _board(line) or (names and (names[0] in OPENINGS or (len(names) > 2 and not stray))):
            return True
    return False


def write(text: bytes) -> bytes:
    """Writes the main line's moves, after the board if the game starts from an unusual one."""
    position = othello.final_position(sgf.Game.parse(text))
    first = position.initial()
    line = "".join(position.format_move(m) for m in position.moves if m != position.pass_move)
    if not (line and first.rows == othello.STANDARD_SIZE and othello.is_standard_start(first)):
        cells = "".join("-XO"[content] for content in first.cells())
        line = f"{cells} {'O' if first.to_move is Side.SECOND else 'X'} {line}".rstrip()
    # The number keeps a short game from being read as the rest of the one before.
    return (f"1. {line}\n" if len(line) < 6 else f"{line}\n").encode()


def _lines(text: bytes) -> Iterator[tuple[str, int]]:
    """Yields each line and where it ends. A board that is drawn in rows comes as one line."""
    file, rows = io.BytesIO(_WRAP.sub(b"", text)), ""
    for raw in file:
        line = unicodedata.normalize("NFKC", raw[:MAX_LINE_BYTES].decode(errors="replace")).strip()
        if (row := _ROW.fullmatch(line)) and len(rows) < 64:
            rows += "".join(row[1].split())
        elif line and "".join(line.lower().split()) != "abcdefgh":
            yield f"{rows} {line}" if len(rows) == 64 else line, file.tell()
            rows = ""
    if len(rows) == 64:
        yield rows, len(text)


def _board(line: str) -> tuple[Position | RecordError, str] | None:
    """The board that begins the line, and the rest of the line."""
    for pattern in _BOARDS:
        if found := pattern.fullmatch(line):
            to_move = Side.SECOND if found[2][0].upper() in "OW" else Side.FIRST
            if position := othello.read_board(found[1], to_move):
                return position, found[3].strip()
    if _SYMBOLS.match(line):
        return RecordError("a board is 64 of X, O or -, then X or O for the side to move"), ""
    return None


def _moves(line: str) -> tuple[list[str], str | None]:
    """The moves on a line, and the first word among them that is no move.

    Words may stand before and after them, but a sentence that names a move or two has none.
    """
    words = [w for w in _WORD.findall(_COMMENT.sub(" ", line.lower())) if not _LABEL.fullmatch(w)]
    places = [i for i, word in enumerate(words) if _MOVES.fullmatch(word) or _TYPO.fullmatch(word)]
    if not places:
        return [], None
    names: list[str] = []
    span = words[places[0] : places[-1] + 1]
    stray = next((word for word in span if not _MOVES.fullmatch(word)), None)
    for word in itertools.takewhile(_MOVES.fullmatch, span):
        names += [name if name[1].isdigit() else "pass" for name in _NAME.findall(word)]
    cells = len(re.findall(_MOVE, " ".join(span)))
    follows_words = places[0] > 0 or span[0] in ("ps", "pa")
    is_sentence = follows_words and (cells < 3 or len(places) < len(span))
    if is_sentence or (not cells and (len(words) > 1 or stray)):
        return [], None
    return names, stray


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
