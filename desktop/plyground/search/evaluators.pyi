from collections.abc import Callable

from plyground.games import Evaluator, Position

class PlayoutEvaluator(Evaluator):
    """Plays a leaf out: with uniformly random moves, or with plausible ones if `heavy`."""

    def __init__(self, position: Position, *, heavy: bool = False) -> None: ...

class FunctionEvaluator(Evaluator):
    """Gives a copy of each leaf to `function`, which returns the first side's lead."""

    def __init__(
        self, position: Position, function: Callable[[Position], float], clear_lead: float = 10
    ) -> None: ...

class PolicyEvaluator(Evaluator):
    """Playouts whose moves a function chooses."""

    def __init__(self, position: Position, function: Callable[[Position], int]) -> None: ...

def checked_lead(value: object) -> float:
    """What an evaluation has returned, if that is a number."""
