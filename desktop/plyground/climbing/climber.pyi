from typing import final

from plyground.climbing.methods import Method
from plyground.climbing.problem import Dice, Problem

@final
class Climber:
    def __init__(self, problem: Problem, method: Method, dice: Dice, sideways: int = 0) -> None: ...
    @property
    def climbs(self) -> int:
        """In all so far, with each restart as one more."""
    def deal(self) -> None:
        """Gives the problem a random start."""
    def climb(self) -> int:
        """From the problem's state, without the GIL. Returns how many moves it made."""
