from plyground.games.evaluator import Evaluator
from plyground.games.knowledge import Knowledge

class OpenLinesEvaluator(Evaluator):
    """The difference between the numbers of lines that are still open to each side."""

class WeightedLinesEvaluator(Evaluator):
    """The open lines, with a fuller line counting for much more."""

class TicTacToeKnowledge(Knowledge): ...
