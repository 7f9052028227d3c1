from typing import Required, Unpack

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.search import Limits, SearchOptions, SearchResult
from plyground.search.mcts.tree import TreeCache

MAX_SIMS: int
MAX_C: int
UCB1_C: float

class UCTOptions(SearchOptions, total=False):
    rng: Required[Rng]
    c: float | None
    memory: int | None
    """The most megabytes that the tree may take."""

class TreeOptions(UCTOptions, total=False):
    threads: int
    reuse: TreeCache | None
    """Where an earlier search has left its tree, and this one leaves its own."""

def uct(position: Position, limits: Limits, **options: Unpack[UCTOptions]) -> SearchResult:
    """Textbook MCTS, by default with light playouts."""
