"""Glickman's Glicko-2 rating system."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from plyground.rating.elo import SCALE, expected_score

TAU = 0.5
"""How fast the volatility may change."""
PRECISION = 1e-7


class Rating(NamedTuple):
    """A Glicko-2 rating. Its value and deviation are in Elo."""

    value: float
    deviation: float
    volatility: float = 0.06


def updated_rating(own: Rating, games: Sequence[tuple[Rating, float]]) -> Rating:
    """The rating after one period of games. Each is an opponent and the points made, 0 to 1."""
    information = surprise = 0.0
    for opponent, points in games:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / SCALE / math.pi) ** 2)
        expected = expected_score(weight * (own.value - opponent.value))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (points - expected)
    variance = (own.deviation / SCALE) ** 2
    volatility = _volatility(own.volatility, variance + 1 / information, surprise / information)
    variance = 1 / (1 / (variance + volatility**2) + information)
    return Rating(own.value + SCALE * variance * surprise, SCALE * math.sqrt(variance), volatility)


def _volatility(before: float, variance: float, change: float) -> float:
    """The new volatility, found by bisection on the logarithm of its square."""
    start = math.log(before**2)

    def slope(x: float) -> float:
        total = variance + math.exp(x)
        return math.exp(x) * (change**2 - total) / (2 * total**2) - (x - start) / TAU**2

    low, high = start - TAU, start + TAU
    while slope(high) > 0:
        high += TAU
    while high - low > PRECISION:
        middle = (low + high) / 2
        low, high = (middle, high) if slope(middle) > 0 else (low, middle)
    return math.exp(low / 2)
