"""Turns a spec into a Player."""

from plyground.players.registry import PLAYERS, check_player, new_player, parse_player
from plyground.search import Candidate, Limits, Player, SearchResult, StopFlag

__all__ = [
    "PLAYERS",
    "Candidate",
    "Limits",
    "Player",
    "SearchResult",
    "StopFlag",
    "check_player",
    "new_player",
    "parse_player",
]
