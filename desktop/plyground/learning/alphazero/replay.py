"""The samples that self-play leaves, and the replay buffer from which batches are drawn."""

from collections import deque
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from plyground.games.inputs import InputSpec
from plyground.games.symmetry import permutation
from plyground.models.network.architecture import RANK_ANCHORS

Samples: TypeAlias = NDArray[np.void]
Floats: TypeAlias = NDArray[np.float32]

MIN_WINDOW = 3000
WINDOW_SHARE = 0.35
"""Of all the samples so far. The oldest came from a weaker player, and would hold it back."""
MAX_BYTES = 64 << 20


class Batch(NamedTuple):
    """Inputs and targets as floats. The channels come last, and a target may be NaN for none."""

    planes: Floats
    scalars: Floats
    policy: Floats
    value: Floats
    lead: Floats
    ownership: Floats


@cache
def sample_type(spec: InputSpec) -> np.dtype[np.void]:
    """One position's inputs, and its targets for the side to move."""
    return np.dtype(
        [
            ("planes", "<u4", (spec.cells,)),
            ("scalars", "<f2", (spec.scalars,)),
            ("policy", "<f2", (spec.cells + 1,)),
            ("value", "<f2"),
            ("lead", "<f2"),
            ("ownership", "<f2", (spec.cells,)),
        ]
    )


def joined(parts: list[Samples]) -> Samples:
    return np.frombuffer(b"".join(part.tobytes() for part in parts), parts[0].dtype)


@cache
def _sources(spec: InputSpec) -> NDArray[np.intp]:
    """For each of the game's symmetries, the move that it takes to each move."""
    return np.argsort([permutation(spec.rows, each, spec.cols) for each in range(spec.symmetries)])


def batch_of(samples: Samples, spec: InputSpec, symmetries: NDArray[np.int64]) -> Batch:
    """Unpacks samples, each under its own one of the symmetries."""
    sources, count = _sources(spec)[symmetries], len(samples)

    def turned(key: str) -> NDArray[np.generic]:
        return np.take_along_axis(samples[key], sources[:, : samples[key].shape[1]], 1)

    bits = turned("planes").view(np.uint8).reshape(count, spec.rows, spec.cols, 4)
    planes = np.unpackbits(bits, axis=-1, count=spec.planes, bitorder="little")
    scalars = np.zeros((count, 1, 1, spec.scalars + len(RANK_ANCHORS)))
    scalars[:, 0, 0, : spec.scalars] = samples["scalars"]
    targets = turned("policy"), samples["value"], samples["lead"], turned("ownership")
    return Batch(*(each.astype(np.float32) for each in (planes, scalars, *targets)))


class ReplayBuffer:
    """The latest samples. It holds more as the run gets longer."""

    def __init__(self, total: int = 0) -> None:
        self.total = total
        """The samples that it has ever been given."""
        self.size = 0
        self._parts: deque[Samples] = deque()

    def add(self, samples: Samples) -> None:
        self._parts.append(samples)
        self.total, self.size = self.total + len(samples), self.size + len(samples)
        window = min(max(MIN_WINDOW, WINDOW_SHARE * self.total), MAX_BYTES / samples.itemsize)
        while self.size - len(self._parts[0]) >= window:
            self.size -= len(self._parts.popleft())

    def draw(self, count: int, rng: np.random.Generator) -> Samples:
        """So many at random, though in the order of their games."""
        counts = rng.multinomial(count, [len(part) / self.size for part in self._parts])
        pairs = zip(self._parts, counts, strict=True)
        return joined([part.take(rng.integers(len(part), size=n)) for part, n in pairs if n])
