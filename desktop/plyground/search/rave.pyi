from collections.abc import Iterable

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.search.result import Progress, SearchResult
from plyground.search.tree import Memory
from plyground.system.stop import StopFlag

def mcts(
    position: Position,
    rng: Rng,
    *,
    sims: int | None = None,
    time: float | None = None,
    c: float | None = None,
    threads: int = 1,
    memory: int | None = None,
    earlier: Memory | None = None,
    moves: Iterable[int] | None = None,
    stop: StopFlag | None = None,
    progress: Progress | None = None,
) -> SearchResult:
    """MCTS with priors, RAVE and proofs. The tree stops growing at `memory` megabytes.

    It starts from what `earlier` has about the position, and leaves its own tree there. Without
    `sims`, it ends once the result is proven.
    """
