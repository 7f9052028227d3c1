from typing import Unpack

from plyground.games import Position
from plyground.search import Limits, SearchResult
from plyground.search.mcts.uct import TreeOptions

def puct(position: Position, limits: Limits, **options: Unpack[TreeOptions]) -> SearchResult:
    """MCTS that asks its evaluator, usually a network, for priors and values in batches.

    With no limit on nodes, it ends once no move can catch up with the best in the time left, and
    takes a fifth of the time in a game that is as good as won.
    """
