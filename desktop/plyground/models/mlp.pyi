from plyground.models.learned import LearnedEvaluator

class MlpEvaluator(LearnedEvaluator):
    """An MLP, for a game whose `FeatureSpec` has `mlp_inputs`."""

def mlp_weights(inputs: int) -> int:
    """The number of weights in an MLP with so many inputs."""
