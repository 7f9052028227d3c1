"""Lessons from games as they were played: each move, the result, and who owned what in the end."""

import math

import numpy as np

from plyground.games import Position
from plyground.games.go.goban import BLACK, WHITE
from plyground.games.go.position import Go
from plyground.games.go.survey import Survey, shares_whoever_starts
from plyground.learning.network.ranks import Levels
from plyground.learning.network.samples import NO_RANK, SURE, Lessons, blank_lessons, joined
from plyground.records.formats.sgf.go import final_position
from plyground.records.record import DRAW
from plyground.search.control import check_can_move

TRUST = 0.25
"""Against a teacher's label. All the positions of a game share its one result."""
PLAYOUTS = 4
"""For each starting side, from the last position."""


def recorded_lessons(games: list[tuple[bytes, str, Levels]]) -> Lessons:
    """Each game is its text, its result and its players' levels."""
    return joined([_lessons(final_position(text), end, levels) for text, end, levels in games])


def _lessons(end: Position, result: str, levels: Levels) -> Lessons:
    position, sights, sides = end.initial(), [], []
    for move in end.moves:
        sights.append(position.sight())
        sides.append(check_can_move(position).sign)
        position.play(move)
    lessons, signs = blank_lessons(sights, end), np.array(sides)
    lessons["policy"][range(len(lessons)), end.moves] = 1
    lessons["level"] = np.where(signs > 0, *(NO_RANK if each is None else each for each in levels))
    if (verdict := _verdict(result)) is not None:
        assert isinstance(end, Go)
        surveys = [Survey(end.sheet().goban, colour) for colour in (BLACK, WHITE)]
        for survey in surveys:
            survey.extend(PLAYOUTS)
        lessons["ownership"] = np.outer(signs, SURE * np.array(shares_whoever_starts(*surveys)))
        lessons["win"], lessons["lead"] = (1 + signs * verdict[0]) / 2, signs * verdict[1]
        lessons["trust"] = TRUST
    return lessons


def _verdict(result: str) -> tuple[int, float] | None:
    """The winner's sign and Black's lead. A loss on time or by forfeit tells neither."""
    if result == DRAW:
        return 0, 0
    sign, way = {"B+": 1, "W+": -1}.get(result[:2]), result[2:]
    if sign is None or way in ("T", "F"):
        return None
    is_counted = way[:1].isdigit() and float(way) < SURE
    return sign, sign * float(way) if is_counted else math.nan
