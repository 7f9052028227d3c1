"""What a record does to the board, as one int for each move or set-up stone.

A record need not be a game that Plyground would let be played: a side may move twice, and stones
may be put down or taken off at any time.
"""

from functools import cache

from plyground.games import Cell, Position, Side

# go_replay.pyx has these too.
CELL = 0x1FF
CONTENT_SHIFT = 9
SET_UP = 1 << 11
"""Marks a change outside play, which captures nothing."""
NOWHERE = CELL
"""The cell of a pass. In a set-up step, it only says who is to move."""

_SIDES = {Cell.FIRST: Side.FIRST, Cell.SECOND: Side.SECOND}


def play(side: Side, cell: int) -> int:
    return cell | Cell.of(side) << CONTENT_SHIFT


def put(content: Cell, cell: int) -> int:
    return cell | content << CONTENT_SHIFT | SET_UP


def turn(side: Side) -> int:
    return put(Cell.of(side), NOWHERE)


def content_of(step: int) -> Cell:
    return Cell(step >> CONTENT_SHIFT & 3)


def side_of(step: int) -> Side:
    """The side that makes a move, or is given the turn."""
    return _SIDES[content_of(step)]


def move_of(step: int, pass_move: int) -> int:
    return min(step & CELL, pass_move)


def says_turn(step: int) -> bool:
    """Whether a step only says who is to move."""
    return step >= SET_UP and step & CELL == NOWHERE


def history(position: Position) -> tuple[Position, list[int]]:
    """The position that the game started from, and its moves as steps."""
    start, line = position.initial(), position.moves
    side = start.to_move or Side.FIRST
    for parity, mover in enumerate((side, side.other)):
        line[parity::2] = map(_plays(mover, position.pass_move).__getitem__, line[parity::2])
    return start, line


@cache
def _plays(side: Side, pass_move: int) -> list[int]:
    """The step of each of a side's moves, indexed by the move."""
    return [play(side, cell) for cell in (*range(pass_move), NOWHERE)]
