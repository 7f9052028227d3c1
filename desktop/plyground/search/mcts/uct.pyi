from typing import Unpack

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.search import Limits, SearchOptions, SearchResult

MAX_SIMS: int
MAX_C: int
UCB1_C: float

def uct(
    position: Position,
    limits: Limits,
    *,
    rng: Rng,
    c: float | None = None,
    memory: int | None = None,
    **options: Unpack[SearchOptions],
) -> SearchResult:
    """Textbook MCTS, by default with light playouts. Its tree takes at most `memory` megabytes."""
