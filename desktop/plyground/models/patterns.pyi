from plyground.models.learned import LearnedEvaluator

WEIGHT_FINENESS: int
"""How many steps of a stored weight make one step of a score."""

class PatternEvaluator(LearnedEvaluator):
    """A linear evaluator; see `FeatureSpec`."""
