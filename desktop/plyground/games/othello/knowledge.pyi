from plyground.games.evaluator import Evaluator
from plyground.games.knowledge import Knowledge

class FeatureEvaluator(Evaluator):
    """A weighted sum of hand-written features, in sixteenths of a disc."""

class OthelloKnowledge(Knowledge): ...

def use_avx2(wanted: bool) -> bool:
    """Turns this module's wide instructions on or off, as `position.use_avx2` does its own."""
