from typing import final

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.learning.learner import Learner

@final
class SGD(Learner):
    """Stochastic gradient descent on a linear evaluator, which starts at `weights` or at zero."""

    def __init__(self, start: Position, rng: Rng, weights: bytes | None = None) -> None: ...
