from typing import final

from plyground.climbing.methods import Method
from plyground.climbing.problem import Problem, Rng

@final
class LocalSearch:
    def __init__(self, problem: Problem, method: Method, rng: Rng, sideways: int = 0) -> None: ...
    @property
    def climbs(self) -> int:
        """The number of climbs so far, with each restart as one more."""
    def randomize(self) -> None:
        """Puts the problem in a random initial state."""
    def climb(self) -> int:
        """Searches from the problem's state, without the GIL. Returns the number of moves."""
