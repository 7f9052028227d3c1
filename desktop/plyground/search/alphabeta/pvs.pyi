from typing import Unpack

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.search import Limits, SearchOptions, SearchResult
from plyground.search.alphabeta.tt import TableCache

def pvs(
    position: Position,
    limits: Limits,
    *,
    rng: Rng,
    threads: int = 1,
    reuse: TableCache | None = None,
    **rest: Unpack[SearchOptions],
) -> SearchResult:
    """Principal-variation search, until a limit or a certain result. `rng` breaks ties.

    Only a search with no limit but time takes its table from `reuse`, so that a depth or a count of
    nodes means the same at every move.
    """

def shallow_depth(depth: int) -> int:
    """The depth of the search by which multi-ProbCut predicts one of `depth`."""
