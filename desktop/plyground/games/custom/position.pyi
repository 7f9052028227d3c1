from typing import Final

from plyground.games.custom.rules import Rules
from plyground.games.evaluator import Evaluator
from plyground.games.game import GameSpec
from plyground.games.knowledge import Knowledge
from plyground.games.position import Position

class Custom(Position):
    rules: Final[Rules]
    def __init__(self, spec: GameSpec, rules: Rules) -> None: ...

class CustomKnowledge(Knowledge): ...
class CustomEvaluator(Evaluator): ...
