from collections.abc import Callable
from typing import Any, NamedTuple

from plyground.games import Evaluator, Position

class Prediction(NamedTuple):
    """A network's outputs for one position, for the side whose turn it is or would be."""

    logits: list[float]
    """The policy, by move, legal or not."""
    value: float
    """The expected result, from -1 to 1."""
    lead: float
    """The expected margin in points, komi included."""
    ownership: list[float]
    """For each cell, 1 if it will surely be that side's, down to -1."""

class EvaluationCache:
    """One network's recent answers to PUCT, by position, whatever the order of the moves to it.

    It has two generations, and drops the older when the newer is full.
    """

    hits: int
    misses: int

class NetworkEvaluator(Evaluator):
    """The evaluator that asks `run` for the `architecture.forward` rows of encoded positions."""

    def __init__(
        self,
        position: Position,
        run: Callable[[bytes, bytes], Any],
        cache: EvaluationCache | None = None,
    ) -> None: ...
    def predict(self, position: Position, symmetries: int = 8) -> Prediction:
        """The mean of the network's outputs over that many symmetries of the position."""

def encode(position: Position) -> tuple[bytes, bytes]:
    """The input planes and scalars of one position, as floats."""
