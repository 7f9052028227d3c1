from collections.abc import Iterable

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.search.result import Progress, SearchResult
from plyground.system.stop import StopFlag

def alphabeta(
    position: Position,
    rng: Rng,
    *,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    threads: int = 1,
    moves: Iterable[int] | None = None,
    stop: StopFlag | None = None,
    progress: Progress | None = None,
) -> SearchResult:
    """Iterative deepening until a limit or a certain result. `rng` breaks ties at the root."""
