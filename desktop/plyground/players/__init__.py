"""Turns a spec into a Player."""

from plyground.players.player import Player, PlayerKind
from plyground.players.registry import PLAYERS, check_player, new_player, parse_player
from plyground.search import Candidate, SearchResult, StopFlag

__all__ = [
    "PLAYERS",
    "Candidate",
    "Player",
    "PlayerKind",
    "SearchResult",
    "StopFlag",
    "check_player",
    "new_player",
    "parse_player",
]
