"""Rates the players of a tournament together, by Bradley and Terry's model."""

import csv
import io
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from plyground.rating.elo import Z_95, Score

ELO = 400 / math.log(10)
"""For each unit of the logarithm of the odds."""
MOST_STEPS = 200
LONGEST_STEP = 1
PRECISION = 1e-9


class Rating(NamedTuple):
    """The players' mean is 0."""

    elo: float
    interval: tuple[float, float]


class Row(NamedTuple):
    player: str
    elo: float
    interval: tuple[float, float]
    points: float
    games: int
    against: list[float | None]
    """Its points against each row's player."""
    place: int
    """In the list of players."""


def standings(players: Sequence[str], table: Sequence[Sequence[Score]]) -> list[Row]:
    """The best first."""
    rated = ratings(table)
    order = sorted(range(len(table)), key=lambda place: -round(rated[place].elo, 6))
    return [
        Row(
            players[place],
            *rated[place],
            sum(score.points for score in table[place]),
            sum(score.games for score in table[place]),
            [None if other == place else table[place][other].points for other in order],
            place,
        )
        for place in order
    ]


def as_csv(rows: Sequence[Row]) -> bytes:
    """A spec begins with a known name, so no spreadsheet takes one for a formula."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow(["player", "elo", "low", "high", "points", "games", *(r.player for r in rows)])
    for row in rows:
        figures = (round(each) for each in (row.elo, *row.interval))
        writer.writerow([row.player, *figures, row.points, row.games, *row.against])
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8.


def ratings(table: Sequence[Sequence[Score]]) -> list[Rating]:
    """`table` has each player's score against each. A draw is half a win and half a loss.

    Every player is also given one draw, shared among its opponents, which keeps all ratings finite.
    """
    size = len(table)
    points = np.array([[score.points for score in row] for row in table])
    points += (1 - np.eye(size)) / 2 / (size - 1)
    games, strengths = points + points.T, np.zeros(size)
    for _ in range(MOST_STEPS):  # Newton's method
        expected = (1 + np.tanh((strengths[:, None] - strengths) / 2)) / 2
        information = games * expected * expected.T
        covariance = np.linalg.pinv(np.diag(information.sum(1)) - information, 1e-12)
        step = covariance @ (points - games * expected).sum(1)
        strengths += step / max(abs(step).max() / LONGEST_STEP, 1)
        if abs(step).max() < PRECISION:
            break
    reaches = Z_95 * ELO * np.sqrt(covariance.diagonal())
    return [
        Rating(elo, (elo - reach, elo + reach))
        for elo, reach in zip((ELO * strengths).tolist(), reaches.tolist(), strict=True)
    ]
