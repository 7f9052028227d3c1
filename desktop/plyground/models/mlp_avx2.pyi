from plyground.models.mlp import MlpEvaluator as MlpEvaluator
