from collections.abc import Iterable

from plyground.games import Position
from plyground.search.result import Progress, SearchResult
from plyground.system.stop import StopFlag

def minimax(
    position: Position,
    *,
    depth: int | None = None,
    time: float | None = None,
    moves: Iterable[int] | None = None,
    stop: StopFlag | None = None,
    progress: Progress | None = None,
) -> SearchResult:
    """One pass to `depth` if that is the only limit, and iterative deepening otherwise."""

def plain_alphabeta(
    position: Position,
    *,
    depth: int | None = None,
    time: float | None = None,
    stop: StopFlag | None = None,
    progress: Progress | None = None,
) -> SearchResult:
    """Minimax's move and value, from fewer nodes."""
