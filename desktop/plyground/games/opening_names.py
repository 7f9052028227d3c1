"""Finds the name of a game's opening, in any orientation and after any order of moves."""

from functools import cache

from plyground.games.grading import Opening
from plyground.games.position import Position
from plyground.games.registry import GAMES, new_game
from plyground.games.symmetry import mirror_images


def opening_at(position: Position) -> Opening | None:
    """The opening whose position this is."""
    return _by_cells(position.game.name).get(position.cells())


def opening_of(position: Position) -> Opening | None:
    """The last named position on the way to this one."""
    board, found = position.initial(), None
    for move in position.moves[: board.pass_move] if position.game.openings else ():
        board.play(move)
        found = opening_at(board) or found
    return found


@cache
def _by_cells(game: str) -> dict[bytes, Opening]:
    openings = GAMES[game].openings
    return {cells: each for each in openings for cells in mirror_images(new_game(game, each.moves))}
