from collections.abc import Iterable, Sequence
from typing import final

from plyground.games import Position
from plyground.games.rng import Rng

@final
class Lesson:
    """A game whose moves have been checked, with a target for the position before each."""

    def __init__(self, start: Position, moves: Iterable[int], scores: Sequence[int]) -> None:
        """`scores` are an `Example`'s."""
    def __len__(self) -> int: ...

@final
class Descent:
    """Weights that are being fitted. They start at zero."""

    def __init__(self, start: Position, rng: Rng) -> None: ...
    def learn(self, lessons: Iterable[Lesson], rate: float, stride: int) -> None:
        """One position in `stride` moves the part `rate` of the way to its target."""
    def retarget(self, lessons: Iterable[Lesson], decay: float) -> None:
        """TD(λ): a target becomes the values of later positions, fading by `decay` each ply."""
    def squared_error(self, lessons: Iterable[Lesson]) -> float:
        """Summed over their positions, against the solver's first label at or after each."""
    def weights(self) -> bytes: ...
