"""What every learner gives."""

from dataclasses import dataclass

from plyground.models.model_file import Model


@dataclass(frozen=True)
class Trained:
    model: Model
    positions: int
    """Those that it learned from."""
    validation: float
    """On held-out games: a network's loss, or else the root mean square error in discs or wins."""
    baseline: float
    """The same for the model that it started from."""
