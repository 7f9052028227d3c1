"""The searches, each written once for all games.

Each takes a position, which it leaves as it is, `Limits` and any `SearchOptions`. It runs until the
first of its limits or its stop flag, without the GIL unless its evaluator needs that.
"""

from plyground.search.alphabeta.minimax import minimax, plain_alphabeta
from plyground.search.alphabeta.pvs import pvs
from plyground.search.limits import Limits
from plyground.search.mcts.puct import puct
from plyground.search.mcts.rave import rave
from plyground.search.mcts.uct import uct
from plyground.search.perft import perft
from plyground.search.player import Player, Search, SearchOptions
from plyground.search.result import Candidate, Progress, SearchResult, Solution
from plyground.search.solver import solve
from plyground.system.stop import StopFlag

__all__ = [
    "Candidate",
    "Limits",
    "Player",
    "Progress",
    "Search",
    "SearchOptions",
    "SearchResult",
    "Solution",
    "StopFlag",
    "minimax",
    "perft",
    "plain_alphabeta",
    "puct",
    "pvs",
    "rave",
    "solve",
    "uct",
]
