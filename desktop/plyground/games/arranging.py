"""Sets up a position from the contents of its cells, or from a diagram of them."""

import re

from plyground.errors import ArrangementError
from plyground.games.position import Position
from plyground.games.values import Cell, Side

SYMBOLS = dict.fromkeys(".-+", Cell.EMPTY) | {"X": Cell.FIRST, "O": Cell.SECOND, "#": Cell.BLOCKED}
MAX_DEAD_ENDS = 2000


def arranged(position: Position, cells: bytes, to_move: Side) -> Position:
    """Sets up the same game with those cells. `to_move` counts where the cells leave a choice."""
    arrange = position.game.arrange
    return arrange(position, cells, to_move) if arrange else _by_turns(position.initial(), cells)


def cells_in(text: str, position: Position) -> bytes | None:
    """Reads the cells of a diagram as `str(position)` draws it, with or without coordinates."""
    lines = (re.sub(r"[\s\d|]", "", line).upper() for line in text.splitlines())
    rows = [line for line in lines if line and set(line) <= SYMBOLS.keys()]
    if [len(row) for row in rows] != [position.cols] * position.rows:
        return None
    return bytes(SYMBOLS[symbol] for row in rows for symbol in row)


def _by_turns(position: Position, cells: bytes) -> Position:
    """Sets up a game in which the sides take turns to add a piece, and no piece moves."""
    pieces = {
        side: {cell for cell, content in enumerate(cells) if content == Cell.of(side)}
        for side in Side
    }
    if len(pieces[Side.FIRST]) - len(pieces[Side.SECOND]) not in (0, 1):
        raise ArrangementError("the first side needs as many pieces as the second, or one more")
    if not _play_all(position, pieces, set()) or position.cells() != cells:
        raise ArrangementError("no game leads to this board with that side to move")
    return position


def _play_all(position: Position, left: dict[Side, set[int]], dead_ends: set[int]) -> bool:
    """Looks for an order in which every piece is a legal move, and leaves them played."""
    if (side := position.to_move) is None or not left[side]:
        return not any(left.values())
    if position.key in dead_ends or len(dead_ends) > MAX_DEAD_ENDS:
        return False
    for move in [move for move in position.legal_moves() if move in left[side]]:
        position.play(move)
        left[side].remove(move)
        if _play_all(position, left, dead_ends):
            return True
        left[side].add(position.undo())
    dead_ends.add(position.key)
    return False
