"""An Othello position in chess's FEN, as Edax writes it: the last row first, and `p` for Black."""

import re

from plyground.errors import RecordError, quote
from plyground.games import Position, Side
from plyground.records.formats.sgf import othello

PATTERN = re.compile(r"((?:[pP1-8]{1,8}/){3,7}[pP1-8]{1,8}) +([bw])\b(?: - -(?: \d+ \d+)?)?")
_SYMBOLS = str.maketrans({"p": "X", "P": "O"} | {str(run): "-" * run for run in range(1, 9)})


def read(text: str) -> Position:
    if found := PATTERN.match(text.strip()):
        rows = found[1].translate(_SYMBOLS).split("/")[::-1]
        to_move = Side.FIRST if found[2] == "b" else Side.SECOND
        is_square = all(len(row) == len(rows) for row in rows)
        if is_square and (position := othello.read_board("".join(rows), to_move)):
            return position
    raise RecordError("{text} is not a board of 4x4, 6x6 or 8x8", text=quote(text))


def write(position: Position) -> str:
    cells, size = "".join("-pP"[content] for content in position.cells()), position.rows
    rows = "/".join(cells[at : at + size] for at in reversed(range(0, len(cells), size)))
    board = re.sub("-+", lambda run: str(len(run[0])), rows)
    return f"{board} {'w' if position.to_move is Side.SECOND else 'b'} - - 0 1"
