from plyground.games.evaluator import Evaluator
from plyground.games.inputs import InputSpec
from plyground.games.knowledge import Knowledge

INPUT_SPECS: list[InputSpec]
"""The inputs of the network, by the size of the board."""

class InfluenceEvaluator(Evaluator):
    """Counts each empty point for the side whose stones are nearer, in twelfths of a point."""

class GoKnowledge(Knowledge): ...
