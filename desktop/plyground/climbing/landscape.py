"""A one-dimensional state-space landscape, with a shoulder, a plateau and two maxima."""

import itertools
import math

SHOULDER, GLOBAL, LOCAL, FLAT = range(9, 15), range(24, 25), range(40, 41), range(52, 58)
"""The states of the shoulder, the global maximum, the local maximum and the plateau."""
CONTROL_POINTS = (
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
"""The states between which the height is interpolated, and their heights."""
ROUNDNESS = 0.7
"""The weight of the cosine curve. It is under 1, so neighbours on a slope differ in height."""
PRESET = (2,)


def height_at(x: float) -> float:
    (left, low), (right, high) = next(p for p in itertools.pairwise(CONTROL_POINTS) if x <= p[1][0])
    share = (x - left) / (right - left)
    curve = (1 - math.cos(math.pi * share)) / 2
    return low + (high - low) * (share + ROUNDNESS * (curve - share))


HEIGHTS = bytes(round(height_at(x)) for x in range(CONTROL_POINTS[-1][0] + 1))
