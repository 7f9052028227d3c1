"""Openings: the short random ones that keep the games of a series apart, and balanced ones."""

import random
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from plyground.games import Position
from plyground.games.symmetry import mirror_images
from plyground.players import new_player
from plyground.system.paths import ASSETS

Opening: TypeAlias = tuple[int, ...]

CELLS_PER_PLY = 3
"""An opening covers at most a third of the board. More would trade play for variety."""
TINY_BOARD = 9
"""Cells up to which one random move can decide a game, and solving it takes a millisecond."""


def choose_openings(start: Position, wanted: int, rng: random.Random) -> list[Opening]:
    """Chooses `wanted` openings of the least length that has so many, or else all it can find.

    They are of one length, since a short opening could run into a longer one and repeat its game.
    """
    most: list[Opening] = []
    level: list[Opening] = [()]
    for _ in range(max(1, start.rows * start.cols // CELLS_PER_PLY)):
        level = list(islice(_longer_openings(start, level, rng), wanted))
        most = max(most, level, key=len)
        if len(level) in (0, wanted):
            break
    return most or [()]


def balanced_openings(start: Position) -> list[Opening]:
    """The shipped openings that leave a game even, if its board has any."""
    if not has_balanced_openings(start):
        return []
    lines = balanced_file(start).read_text(encoding="ascii").splitlines()
    return [tuple(map(start.parse_move, line.split())) for line in lines]


def has_balanced_openings(start: Position) -> bool:
    return start.spec == start.game.name and balanced_file(start).exists()


def balanced_file(start: Position) -> Path:
    return ASSETS / "openings" / f"{start.game.name}.txt"


def after_opening(start: Position, opening: Iterable[int]) -> Position:
    """A copy of `start` with the opening played."""
    position = start.copy()
    for move in opening:
        position.play(move)
    return position


def _longer_openings(
    start: Position, openings: list[Opening], rng: random.Random
) -> Iterator[Opening]:
    """In random order, the openings one move longer that each lead to a game of their own.

    On a tiny board they must also keep the result of perfect play. Few do, so there mirror images
    count as different.
    """
    tiny = start.rows * start.cols <= TINY_BOARD
    fair_result = _perfect_result(start) if tiny else None
    candidates = [
        (*opening, move)
        for opening in openings
        for move in opening_moves(after_opening(start, opening))
    ]
    rng.shuffle(candidates)
    seen: set[Hashable] = set()
    for opening in candidates:
        position = after_opening(start, opening)
        board = position.cells() if tiny else min(mirror_images(position))
        if position.to_move is None or board in seen:
            continue
        seen.add(board)
        if not tiny or _perfect_result(position) == fair_result:
            yield opening


def opening_moves(position: Position) -> list[int]:
    """The legal moves, with a pass only where it is forced."""
    legal = position.legal_moves()
    return [move for move in legal if move != position.pass_move] or legal


def _perfect_result(position: Position) -> int:
    """1, 0 or -1 as the first side wins, draws or loses an unfinished game on a tiny board."""
    assert position.to_move is not None
    value = new_player(f"alphabeta:depth={TINY_BOARD},plain=true").think(position).value
    return ((value > 0) - (value < 0)) * position.to_move.sign
