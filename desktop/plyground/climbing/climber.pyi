from typing import final

from plyground.climbing.methods import Method
from plyground.climbing.problem import Dice, Problem

@final
class Climber:
    def __init__(self, problem: Problem, method: Method, dice: Dice, sideways: int = 0) -> None: ...
    @property
    def climbs(self) -> int:
        """The number of climbs so far, with each restart as one more."""
    def deal(self) -> None:
        """Puts the problem in a random initial state."""
    def climb(self) -> int:
        """Searches from the problem's state, without the GIL. Returns the number of moves."""
