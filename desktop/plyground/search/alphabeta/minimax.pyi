from typing import Unpack

from plyground.games import Position
from plyground.search import Limits, SearchOptions, SearchResult

def minimax(position: Position, limits: Limits, **options: Unpack[SearchOptions]) -> SearchResult:
    """Minimax: one pass if a depth is the only limit, and iterative deepening otherwise."""

def plain_alphabeta(
    position: Position, limits: Limits, **options: Unpack[SearchOptions]
) -> SearchResult:
    """Textbook alpha-beta, which finds minimax's move and value from fewer nodes."""
