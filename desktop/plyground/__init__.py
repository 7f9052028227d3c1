"""Play board games against minimax, alpha-beta and Monte Carlo tree search."""

from plyground.errors import (
    EngineError,
    Illegal,
    IllegalMoveError,
    ModelError,
    NotationError,
    PlygroundError,
    RatingsError,
    SpecError,
)
from plyground.games import Cell, Outcome, Position, Side, new_game
from plyground.games.go.scorer import SCORER
from plyground.models.ownership import network_ownership
from plyground.players import Candidate, Limits, Player, SearchResult, StopFlag, new_player

SCORER.network = network_ownership

__all__ = [
    "Candidate",
    "Cell",
    "EngineError",
    "Illegal",
    "IllegalMoveError",
    "Limits",
    "ModelError",
    "NotationError",
    "Outcome",
    "Player",
    "PlygroundError",
    "Position",
    "RatingsError",
    "SearchResult",
    "Side",
    "SpecError",
    "StopFlag",
    "new_game",
    "new_player",
]
