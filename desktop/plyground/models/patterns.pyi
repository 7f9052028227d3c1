from plyground.games import Evaluator, Position

WEIGHT_FINENESS: int
"""How many steps of a stored weight make one step of a score."""

class PatternEvaluator(Evaluator):
    """A linear evaluator with int16 `weights`; see `FeatureSpec`. A `spread` turns ProbCut on."""

    def __init__(self, position: Position, weights: bytes, spread: int = 0) -> None: ...
