from collections.abc import Iterable, Sequence
from typing import final

from plyground.games import Position

@final
class Trajectory:
    """The checked moves of one game, with a target value for the position before each."""

    def __init__(
        self,
        start: Position,
        moves: Iterable[int],
        scores: Sequence[float],
        is_variation: bool = False,
    ) -> None:
        """Takes `moves` and `scores` as an `Example` holds them.

        Of a variation, only the positions that have a score are learned.
        """
    def __len__(self) -> int: ...

class Learner:
    """Weights that learn the targets of trajectories."""

    def update(self, trajectories: Iterable[Trajectory], rate: float, stride: int) -> None:
        """Moves the value of one position in `stride` the share `rate` of the way to its target."""
    def set_td_targets(self, trajectories: Iterable[Trajectory], decay: float) -> None:
        """Sets each target to the TD(λ) return, with `decay` as λ."""
    def squared_error(self, trajectories: Iterable[Trajectory]) -> float:
        """The sum of squared errors, each against the solver's first label at or after it."""
    def weights(self) -> bytes: ...
