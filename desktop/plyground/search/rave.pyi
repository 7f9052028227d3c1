from collections.abc import Iterable

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.search.control import StopFlag
from plyground.search.result import Progress, SearchResult

def mcts(
    position: Position,
    rng: Rng,
    *,
    sims: int | None = None,
    time: float | None = None,
    c: float | None = None,
    memory: int | None = None,
    moves: Iterable[int] | None = None,
    stop: StopFlag | None = None,
    progress: Progress | None = None,
) -> SearchResult:
    """MCTS with priors and RAVE. The tree stops growing at `memory` megabytes."""
