from plyground.games import Position
from plyground.games.rng import Rng
from plyground.search.result import Progress, SearchResult
from plyground.system.stop import StopFlag

MAX_SIMS: int
MAX_C: int
MAX_MEMORY: int
UCB1_C: float

def plain_mcts(
    position: Position,
    rng: Rng,
    *,
    sims: int | None = None,
    time: float | None = None,
    c: float | None = None,
    memory: int | None = None,
    stop: StopFlag | None = None,
    progress: Progress | None = None,
) -> SearchResult:
    """UCB1 with uniformly random playouts. The tree stops growing at `memory` megabytes."""
