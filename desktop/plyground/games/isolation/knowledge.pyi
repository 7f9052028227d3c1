from plyground.games.evaluator import Evaluator
from plyground.games.knowledge import Knowledge

class MobilityEvaluator(Evaluator):
    """The difference between the two sides' numbers of legal moves."""

class VoronoiEvaluator(Evaluator):
    """Mobility, and the cells that each piece can get to before the other."""

class IsolationKnowledge(Knowledge): ...
