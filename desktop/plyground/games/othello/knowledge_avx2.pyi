from plyground.games.othello.knowledge import FeatureEvaluator as FeatureEvaluator
from plyground.games.othello.knowledge import OthelloKnowledge as OthelloKnowledge
