from plyground.games.evaluator import Evaluator
from plyground.games.knowledge import Knowledge

class FeatureEvaluator(Evaluator):
    """A weighted sum of hand-written features, in sixteenths of a disc."""

class OthelloKnowledge(Knowledge): ...
