"""Which evaluation a search's spec stands for in a game. Two searches compare only with one."""

from enum import StrEnum

from plyground.games import Position
from plyground.models.choice import has_shipped_model, has_shipped_network
from plyground.models.fallback import fallback_note
from plyground.players.hosted import own_files
from plyground.players.searches import ALPHABETA, MCTS
from plyground.spec import NO_FILE, Spec


class Evaluation(StrEnum):
    TEXTBOOK = "the textbook evaluation"
    TUNED = "the tuned evaluation"
    PATTERNS = "learned patterns"
    NETWORK = "the network"
    PLAYOUTS = "playouts"
    OWN_MODEL = "its own model"
    OWN_CODE = "its own code"


def evaluation_of(player: Spec, position: Position) -> Evaluation | None:
    """It is None for a player that is not one search."""
    if "model" not in player.values or player.values.get("rank"):
        return None
    if own_files(player):
        return Evaluation.OWN_CODE
    model, is_plain = player.values["model"], player.values.get("plain")
    if model not in (None, NO_FILE):
        return Evaluation.OWN_MODEL
    if model is None and not is_plain:
        if player.name == MCTS.name and has_shipped_network(position) and not fallback_note():
            return Evaluation.NETWORK
        if has_shipped_model(position, player.name == ALPHABETA.name):
            return Evaluation.PATTERNS
    if player.name == MCTS.name:
        return Evaluation.PLAYOUTS
    is_tuned = player.name == ALPHABETA.name and not is_plain and position.game.tuned_evaluator
    return Evaluation.TUNED if is_tuned else Evaluation.TEXTBOOK
