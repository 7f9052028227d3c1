from typing import Unpack

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.search import Limits, SearchOptions, SearchResult
from plyground.search.mcts.tree import TreeCache

def rave(
    position: Position,
    limits: Limits,
    *,
    rng: Rng,
    c: float | None = None,
    threads: int = 1,
    memory: int | None = None,
    reuse: TreeCache | None = None,
    **options: Unpack[SearchOptions],
) -> SearchResult:
    """MCTS with priors, RAVE and proofs, by default with heavy playouts.

    It starts from what `reuse` has about the position, and leaves its own tree there. With no limit
    on nodes, it ends once the result is proven.
    """
