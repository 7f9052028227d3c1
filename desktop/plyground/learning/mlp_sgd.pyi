from typing import final

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.learning.learner import Learner

@final
class MlpSGD(Learner):
    """Stochastic gradient descent on an MLP, which starts at `weights` or at random."""

    def __init__(self, start: Position, rng: Rng, weights: bytes | None = None) -> None: ...
