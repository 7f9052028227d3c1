"""Makes a position from a picture of its board."""

import itertools
import re

from plyground.errors import ArrangementError
from plyground.games.position import Position
from plyground.games.registry import GAMES, parse_game
from plyground.games.values import Cell, Side

SYMBOLS = dict.fromkeys(".-+", Cell.EMPTY) | {"X": Cell.FIRST, "O": Cell.SECOND, "#": Cell.BLOCKED}


def arranged(position: Position, cells: bytes, to_move: Side) -> Position:
    """The same game with those cells. `to_move` counts where the cells leave a choice."""
    arrange = GAMES[parse_game(position.spec).name].arrange
    return arrange(position, cells, to_move) if arrange else _by_turns(position.initial(), cells)


def cells_in(text: str, position: Position) -> bytes | None:
    """Those of a board as `str(position)` draws it, with or without the coordinates."""
    lines = (re.sub(r"[\s\d|]", "", line).upper() for line in text.splitlines())
    rows = [line for line in lines if line and set(line) <= SYMBOLS.keys()]
    if [len(row) for row in rows] != [position.cols] * position.rows:
        return None
    return bytes(SYMBOLS[symbol] for row in rows for symbol in row)


def _by_turns(position: Position, cells: bytes) -> Position:
    """For a game in which the sides take turns to add a piece, and none moves."""
    pieces = {
        side: [cell for cell, content in enumerate(cells) if content == Cell.of(side)]
        for side in Side
    }
    if len(pieces[Side.FIRST]) - len(pieces[Side.SECOND]) not in (0, 1):
        raise ArrangementError("the first side needs as many pieces as the second, or one more")
    # From the bottom up, for a game in which pieces fall.
    for side in itertools.islice(itertools.cycle(Side), sum(map(len, pieces.values()))):
        legal = [cell for cell in pieces[side] if position.why_illegal(cell) is None]
        if not legal:
            break
        position.play(move := max(legal, key=lambda cell: (not _ends(position, cell), cell)))
        pieces[side].remove(move)
    if position.cells() != cells:
        raise ArrangementError("no game leads to this board with that side to move")
    return position


def _ends(position: Position, move: int) -> bool:
    position.play(move)
    is_over = position.to_move is None
    position.undo()
    return is_over
