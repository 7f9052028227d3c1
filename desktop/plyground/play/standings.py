"""Rates the players of a tournament together, by Bradley and Terry's model."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from plyground.play.ratings import Z_95, Score

ELO = 400 / math.log(10)
"""For each unit of the logarithm of the odds."""
MOST_STEPS = 200
LONGEST_STEP = 1
PRECISION = 1e-9


class Rating(NamedTuple):
    """The players' mean is 0."""

    elo: float
    interval: tuple[float, float]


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
