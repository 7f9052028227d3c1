"""The rules and the knowledge of each game, behind the one Position interface."""

from plyground.games.evaluator import Evaluator
from plyground.games.game import Game
from plyground.games.position import Position
from plyground.games.registry import GAMES, level_set_of, new_game, parse_game
from plyground.games.values import Cell, Outcome, Side

__all__ = [
    "GAMES",
    "Cell",
    "Evaluator",
    "Game",
    "Outcome",
    "Position",
    "Side",
    "level_set_of",
    "new_game",
    "parse_game",
]
