"""Glickman's Glicko-2 rating system."""

import math
from collections.abc import Sequence
from typing import NamedTuple

SCALE = 400 / math.log(10)
TAU = 0.5
"""How fast the volatility may change."""
PRECISION = 1e-7


class Rating(NamedTuple):
    value: float
    """In Elo."""
    deviation: float
    volatility: float = 0.06


def rated(own: Rating, games: Sequence[tuple[Rating, float]]) -> Rating:
    """After one period of games, each an opponent and the points from 0 to 1 made against it."""
    information = surprise = 0.0
    for opponent, points in games:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-weight * (own.value - opponent.value) / SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (points - expected)
    doubt = (own.deviation / SCALE) ** 2
    volatility = _volatility(own.volatility, doubt + 1 / information, surprise / information)
    doubt = 1 / (1 / (doubt + volatility**2) + information)
    return Rating(own.value + SCALE * doubt * surprise, SCALE * math.sqrt(doubt), volatility)


def _volatility(before: float, variance: float, change: float) -> float:
    """The likeliest one, by bisection on the logarithm of its square."""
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
