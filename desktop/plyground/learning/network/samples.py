"""A training sample: one position's inputs and targets, as a row of an array.

An array holds samples of one size of board.
"""

import math
import zlib
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from plyground.games.go.knowledge import INPUT_SPECS

HOLD_OUT_EVERY = 32
"""One game in this many is held out for validation."""
NO_RANK = -128
FULL_OWNERSHIP = 127
"""The stored value of an ownership of 1."""

Samples: TypeAlias = NDArray[np.void]


@cache
def sample_type(size: int) -> np.dtype[np.void]:
    return np.dtype(
        [
            ("marks", "<u4", size**2),
            ("terms", "<f2", INPUT_SPECS[size].scalars),
            ("level", "i1"),  # the rank of the side to move
            ("is_held_out", "?"),
            ("policy", "<f2", size**2 + 1),
            # The rest are for the side to move. The first two are NaN where they are not known.
            ("win", "<f2"),
            ("lead", "<f2"),
            ("ownership", "i1", size**2),
            ("trust", "<f2"),  # in those three; 0 where the ownership is not known
        ]
    )


def size_of(samples: Samples) -> int:
    """The size of the samples' board."""
    return math.isqrt(samples.dtype["marks"].shape[0])


def is_held_out(moves: list[int]) -> bool:
    """Whether a game is for validation. Only its moves decide, so every run agrees."""
    return zlib.crc32(bytes(move & 0xFF for move in moves)) % HOLD_OUT_EVERY == 0


def unlabelled_samples(
    size: int, inputs: list[tuple[bytes, tuple[float, ...]]], game: list[int]
) -> Samples:
    """A sample with no targets for each input. All come from the game with the moves `game`."""
    samples = np.zeros(len(inputs), sample_type(size))
    for sample, (planes, scalars) in zip(samples, inputs, strict=True):
        sample["marks"], sample["terms"] = np.frombuffer(planes, np.uint32), scalars
    samples["level"], samples["is_held_out"] = NO_RANK, is_held_out(game)
    samples["win"] = samples["lead"] = math.nan
    return samples


def concatenate(parts: list[Samples]) -> Samples:
    """Joins one or more arrays, whose boards are of one size."""
    return np.frombuffer(b"".join(part.tobytes() for part in parts), parts[0].dtype)
