"""The network's layers and how they are joined, written once for playing and for training.

A stored model is these layers' weights in order, each layer's followed by its biases.
"""

import math
from typing import NamedTuple, Protocol, TypeVar

from plyground.games.inputs import InputSpec

T = TypeVar("T")

RANK_ANCHORS = (-29, -24, -19, -14, -9, -4, 1, 6)
"""Ranks from 30 kyu to 6 dan. A rank is encoded as its nearness to each, and no rank as zeros."""
POOLING_EVERY = 3
"""The spacing of the blocks with global pooling, which lets them see the whole board."""
VALUE_WIDTH = 64
"""The width of the value head's hidden layer."""
MIN_CERTAINTY = 0.1
"""The fewest logits for a point of lead. With none, a young network always says "even"."""
MAX_BLOCKS = 20
MAX_CHANNELS = 256
"""The largest shape, which fills most of the largest model file."""


class Shape(NamedTuple):
    blocks: int
    channels: int


class Layer(NamedTuple):
    """A convolution. On a board of one cell it is a fully connected layer."""

    outputs: int
    inputs: int
    side: int = 1

    @property
    def kernel(self) -> tuple[int, int, int, int]:
        return self.outputs, self.inputs, self.side, self.side

    @property
    def size(self) -> int:
        return math.prod(self.kernel) + self.outputs


class Operations(Protocol[T]):
    """The operations on arrays of (position, channel, row, column). One cell is broadcast."""

    def layer(self, name: str, x: T, /) -> T: ...
    def relu(self, x: T, /) -> T: ...
    def tanh(self, x: T, /) -> T: ...
    def softplus(self, x: T, /) -> T: ...
    def add(self, x: T, y: T, /) -> T: ...
    def times(self, x: T, y: T, /) -> T: ...
    def scaled(self, x: T, factor: float, /) -> T: ...
    def mean(self, x: T, /) -> T:
        """The mean over the board."""

    def channels(self, x: T, start: int, stop: int, /) -> T: ...
    def row(self, *parts: T) -> T:
        """Flattens and joins the parts into one row for each position."""


def layers(spec: InputSpec, shape: Shape) -> dict[str, Layer]:
    wide = shape.channels
    found = {
        "planes": Layer(wide, spec.planes, 3),
        "scalars": Layer(wide, spec.scalars - 1 + len(RANK_ANCHORS)),
    }
    for block in range(shape.blocks):
        found[f"first {block}"] = found[f"second {block}"] = Layer(wide, wide, 3)
        if block % POOLING_EVERY == 1:
            found[f"pooling {block}"] = Layer(wide, wide)
    return found | {
        "head": Layer(wide, wide),
        "policy": Layer(1, wide),
        "ownership": Layer(1, wide),
        "features": Layer(wide, wide),
        "hidden": Layer(VALUE_WIDTH, wide),
        "value": Layer(4, VALUE_WIDTH),
    }


def weights_in(spec: InputSpec, shape: Shape) -> int:
    return sum(layer.size for layer in layers(spec, shape).values())


def forward(do: Operations[T], spec: InputSpec, shape: Shape, planes: T, scalars: T) -> T:
    """The forward pass. A row has, for the side to move: each move's logit, the pass last; the
    logit of winning; the lead in points; and each cell's ownership, from -1 to 1.

    The komi is added to the lead, and no layer sees it. So more komi is always better, and one that
    no game was played with is evaluated as well as any.
    """
    komi = do.channels(scalars, 0, 1)
    context = do.layer("scalars", do.channels(scalars, 1, spec.scalars + len(RANK_ANCHORS)))
    x = do.relu(do.add(do.layer("planes", planes), context))
    for block in range(shape.blocks):
        inner = do.relu(do.layer(f"first {block}", x))
        x = do.add(do.layer(f"second {block}", inner), x)
        if block % POOLING_EVERY == 1:
            x = do.add(x, do.layer(f"pooling {block}", do.mean(inner)))
        x = do.relu(x)
    head = do.relu(do.layer("head", x))
    ownership = do.tanh(do.layer("ownership", head))
    pooled = do.add(do.mean(do.relu(do.layer("features", x))), context)
    outputs = do.layer("value", do.relu(do.layer("hidden", pooled)))
    passing, correction, offset, certainty = (do.channels(outputs, i, i + 1) for i in range(4))
    lead = do.add(do.add(do.scaled(do.mean(ownership), spec.cells), komi), correction)
    edge = do.add(lead, offset)
    winning = do.add(do.times(edge, do.softplus(certainty)), do.scaled(edge, MIN_CERTAINTY))
    return do.row(do.layer("policy", head), passing, winning, lead, ownership)


def rank_scalars(rank: int | None) -> list[float]:
    if rank is None:
        return [0.0] * len(RANK_ANCHORS)
    rank, gap = min(max(rank, RANK_ANCHORS[0]), RANK_ANCHORS[-1]), RANK_ANCHORS[1] - RANK_ANCHORS[0]
    return [max(1 - abs(rank - mark) / gap, 0) for mark in RANK_ANCHORS]
