from typing import Unpack

from plyground.games import Position
from plyground.search import Limits, SearchResult
from plyground.search.mcts.uct import TreeOptions

def rave(position: Position, limits: Limits, **options: Unpack[TreeOptions]) -> SearchResult:
    """MCTS with priors, RAVE and proofs, by default with heavy playouts.

    With no limit on nodes, it ends once the result is proven.
    """
