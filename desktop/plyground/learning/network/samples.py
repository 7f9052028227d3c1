"""A training sample: one position's inputs and targets, as a row of an array."""

import math
import zlib
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from plyground.games import Position
from plyground.games.go.knowledge import INPUT_SPEC

HOLD_OUT_EVERY = 32
"""One game in this many is held out for validation."""
NO_RANK = -128
CELLS = INPUT_SPEC.size**2
FULL_OWNERSHIP = 127
"""The stored value of an ownership of 1."""

Samples: TypeAlias = NDArray[np.void]
SAMPLE = np.dtype(
    [
        ("marks", "<u4", CELLS),
        ("terms", "<f2", INPUT_SPEC.scalars),
        ("level", "i1"),  # the rank of the side to move
        ("is_held_out", "?"),
        ("policy", "<f2", CELLS + 1),
        # The rest are for the side to move. The first two are NaN where they are not known.
        ("win", "<f2"),
        ("lead", "<f2"),
        ("ownership", "i1", CELLS),
        ("trust", "<f2"),  # in those three; 0 where the ownership is not known
    ]
)


def is_held_out(moves: list[int]) -> bool:
    """Whether a game is for validation. Only its moves decide, so every run agrees."""
    return zlib.crc32(bytes(moves)) % HOLD_OUT_EVERY == 0


def unlabelled_samples(inputs: list[tuple[bytes, tuple[float, ...]]], end: Position) -> Samples:
    """A sample with no targets for each input. All come from the game that has reached `end`."""
    samples = np.zeros(len(inputs), SAMPLE)
    marks = np.frombuffer(b"".join(marks for marks, _terms in inputs), np.uint32)
    samples["marks"] = marks.reshape(-1, CELLS)
    samples["terms"] = np.reshape([terms for _marks, terms in inputs], (-1, INPUT_SPEC.scalars))
    samples["level"], samples["is_held_out"] = NO_RANK, is_held_out(end.moves)
    samples["win"] = samples["lead"] = math.nan
    return samples


def concatenate(parts: list[Samples]) -> Samples:
    return np.frombuffer(b"".join(part.tobytes() for part in parts), SAMPLE)
