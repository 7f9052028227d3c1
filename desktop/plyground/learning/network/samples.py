"""A position with what the network should say of it, as one row of an array."""

import math
import zlib
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from plyground.games import Position
from plyground.games.go.position import INPUT_SPEC

HELD_OUT = 32
"""One game in this many is kept from the weights, to measure them by."""
NO_RANK = -128
CELLS = INPUT_SPEC.size**2
SURE = 127
"""An ownership of 1."""

Lessons: TypeAlias = NDArray[np.void]
LESSON = np.dtype(
    [
        ("marks", "<u4", CELLS),
        ("terms", "<f2", INPUT_SPEC.terms),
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
    """It depends on the moves alone, so a game is on the same side in every library and run."""
    return zlib.crc32(bytes(moves)) % HELD_OUT == 0


def blank_lessons(sights: list[tuple[bytes, tuple[float, ...]]], end: Position) -> Lessons:
    """One for each of `sights`, which come from the game that has come to `end`."""
    lessons = np.zeros(len(sights), LESSON)
    marks = np.frombuffer(b"".join(marks for marks, _terms in sights), np.uint32)
    lessons["marks"] = marks.reshape(-1, CELLS)
    lessons["terms"] = np.reshape([terms for _marks, terms in sights], (-1, INPUT_SPEC.terms))
    lessons["level"], lessons["is_held_out"] = NO_RANK, is_held_out(end.moves)
    lessons["win"] = lessons["lead"] = math.nan
    return lessons


def joined(parts: list[Lessons]) -> Lessons:
    return np.frombuffer(b"".join(part.tobytes() for part in parts), LESSON)
