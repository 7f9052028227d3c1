"""A range of hills with one of each thing that stops a climb."""

import itertools
import math

SHOULDER, GLOBAL, LOCAL, FLAT = range(9, 15), range(24, 25), range(40, 41), range(52, 58)
"""The places of each."""
TURNS = (
    (0, 4),
    (SHOULDER[0], 46),
    (SHOULDER[-1], 46),
    (GLOBAL[0], 100),
    (33, 20),
    (LOCAL[0], 66),
    (46, 26),
    (FLAT[0], 52),
    (FLAT[-1], 52),
    (64, 8),
)
"""Places and their heights."""
ROUNDNESS = 0.7
"""Less than all, so that neighbours on a slope never round to one height."""
PRESET = (2,)


def height_at(place: float) -> float:
    (left, low), (right, high) = next(p for p in itertools.pairwise(TURNS) if place <= p[1][0])
    share = (place - left) / (right - left)
    curve = (1 - math.cos(math.pi * share)) / 2
    return low + (high - low) * (share + ROUNDNESS * (curve - share))


HEIGHTS = bytes(round(height_at(place)) for place in range(TURNS[-1][0] + 1))
