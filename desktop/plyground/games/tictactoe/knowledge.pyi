from plyground.games.evaluator import Evaluator
from plyground.games.knowledge import Knowledge
from plyground.games.position import Position

class OpenLinesEvaluator(Evaluator):
    """The difference between the numbers of lines that are still open to each side."""

class WeightedLinesEvaluator(Evaluator):
    """The open lines, with a fuller line counting for much more."""

class FittedLinesEvaluator(Evaluator):
    """The open lines of Gomoku, with worths that were fitted to results."""

class TicTacToeKnowledge(Knowledge): ...

def winning_series(position: Position, has_moved: bool, budget: int) -> tuple[int, ...] | None:
    """The shortest series of threats that wins for the side to move or, after its move, the other.

    It is empty if there is none, and None if that many moves were too few to tell.
    """

def is_threat(position: Position, cell: int) -> bool: ...
