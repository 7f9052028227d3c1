from typing import Unpack

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.search import Limits, SearchOptions, SearchResult

def pvs(
    position: Position, limits: Limits, *, rng: Rng, threads: int = 1, **rest: Unpack[SearchOptions]
) -> SearchResult:
    """Principal-variation search, until a limit or a certain result. `rng` breaks ties."""
