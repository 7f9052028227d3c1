from typing import Unpack

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.search import Limits, SearchOptions, SearchResult
from plyground.search.mcts.tree import TreeCache

def puct(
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
    """MCTS that asks its evaluator, usually a network, for priors and values in batches.

    With no limit on nodes, it ends once no move can catch up with the best in the time left, and
    takes a fifth of the time in a game that is as good as over.
    """
