"""The result that every trainer returns."""

from dataclasses import dataclass

from plyground.models.model_file import Model


@dataclass(frozen=True)
class TrainingResult:
    model: Model
    positions: int
    """The number of positions that it learned from."""
    validation: float
    """The error on held-out games: a network's loss, or else the RMS error in discs or wins."""
    baseline: float
    """The same error for the model that it started from."""
