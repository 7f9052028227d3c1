"""Play board games against minimax, alpha-beta and Monte Carlo tree search."""

from plyground.api import match, new_game, read
from plyground.errors import (
    EngineError,
    Illegal,
    IllegalMoveError,
    ModelError,
    NotationError,
    PlygroundError,
    RatingsError,
    RecordError,
    SpecError,
    UserCodeError,
)
from plyground.games import Cell, Outcome, Position, Side
from plyground.games.custom.base import CustomGame
from plyground.games.go.scorer import SCORER
from plyground.models.ownership import network_ownership
from plyground.players import Candidate, Limits, Player, SearchResult, StopFlag, new_player

SCORER.network = network_ownership

__all__ = [
    "Candidate",
    "Cell",
    "CustomGame",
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
    "RecordError",
    "SearchResult",
    "Side",
    "SpecError",
    "StopFlag",
    "UserCodeError",
    "match",
    "new_game",
    "new_player",
    "read",
]
