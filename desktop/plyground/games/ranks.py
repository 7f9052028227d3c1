"""Go's ranks, and the one scale that ties them to the levels' ratings: online-go.com's."""

import math

RANKS = {f"{kyu}k": 1 - kyu for kyu in range(30, 0, -1)} | {f"{dan}d": dan for dan in range(1, 7)}
"""The number of each rank, on a scale where 1 kyu is 0 and 1 dan is 1."""
WEAKEST = min(RANKS.values())
WEAKEST_RATING = 525
"""The rating at which 30 kyu begins."""
RANKS_PER_E = 23.15
"""The number of ranks over which the rating grows by the factor e."""


def rating_of(rank: str) -> float:
    """The rating in the middle of a rank."""
    return WEAKEST_RATING * math.exp((RANKS[rank] - WEAKEST + 0.5) / RANKS_PER_E)


def rank_of(rating: float) -> str:
    return rank_name(WEAKEST + math.floor(RANKS_PER_E * math.log(rating / WEAKEST_RATING)))


def rank_name(number: int) -> str:
    """The rank with that number, or the nearest."""
    return min(RANKS, key=lambda rank: abs(RANKS[rank] - number))
