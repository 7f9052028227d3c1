"""Samples from game records: the move played, the result, and the final ownership."""

import math

import numpy as np

from plyground.games import Position
from plyground.games.go.goban import BLACK, WHITE
from plyground.games.go.ownership import OwnershipMap, mean_ownership
from plyground.games.go.position import Go
from plyground.games.knowledge import observe
from plyground.learning.network.ranks import Levels
from plyground.learning.network.samples import (
    FULL_OWNERSHIP,
    NO_RANK,
    Samples,
    concatenate,
    unlabelled_samples,
)
from plyground.records.formats.sgf.go import final_position
from plyground.records.record import DRAW
from plyground.search.control import check_can_move

RESULT_WEIGHT = 0.25
"""The weight of a result against a teacher's label. A game's positions all share one result."""
PLAYOUTS = 4
"""The playouts from the last position, for each starting side, that estimate the ownership."""


def stride_of(size: int) -> int:
    """The moves between samples. A long game gives only some, as all share its one result."""
    return max(size**2 // 9**2, 1)


def record_samples(games: list[tuple[bytes, str, Levels]]) -> Samples:
    """Makes samples from games on one size of board, each a text, a result and two levels."""
    return concatenate(
        [_game_samples(final_position(text), end, levels) for text, end, levels in games]
    )


def _game_samples(end: Position, result: str, levels: Levels) -> Samples:
    stride = stride_of(end.rows)
    plies = range(len(end.moves) % stride, len(end.moves), stride)
    position, inputs, sides = end.initial(), [], []
    for ply, move in enumerate(end.moves):
        if ply in plies:
            inputs.append(observe(position))
            sides.append(check_can_move(position).sign)
        position.play(move)
    samples, signs = unlabelled_samples(end.rows, inputs, end.moves), np.array(sides)
    samples["policy"][range(len(samples)), end.moves[plies.start :: stride]] = 1
    samples["level"] = np.where(signs > 0, *(NO_RANK if each is None else each for each in levels))
    if (parsed := _parse_result(result)) is not None:
        assert isinstance(end, Go)
        maps = [OwnershipMap(end.sheet().goban, colour) for colour in (BLACK, WHITE)]
        for each in maps:
            each.extend(PLAYOUTS)
        ownership = np.array(mean_ownership(*(each.ownership for each in maps)))
        samples["ownership"] = np.outer(signs, FULL_OWNERSHIP * ownership)
        samples["win"], samples["lead"] = (1 + signs * parsed[0]) / 2, signs * parsed[1]
        samples["trust"] = RESULT_WEIGHT
    return samples


def _parse_result(result: str) -> tuple[int, float] | None:
    """The winner's sign and Black's lead. A loss on time or by forfeit tells neither."""
    if result == DRAW:
        return 0, 0
    sign, detail = {"B+": 1, "W+": -1}.get(result[:2]), result[2:]
    if sign is None or detail in ("T", "F"):
        return None
    is_counted = detail[:1].isdigit() and float(detail) < FULL_OWNERSHIP
    return sign, sign * float(detail) if is_counted else math.nan
