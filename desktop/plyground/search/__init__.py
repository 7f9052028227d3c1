"""The searches, each written once for all games.

Each takes a position, which it leaves as it is, and runs without the GIL until the first of its
limits or its stop flag. The default limit is a player's business, not theirs.
"""

from plyground.search.counting import perft
from plyground.search.ordered import alphabeta
from plyground.search.puct import puct
from plyground.search.rave import mcts
from plyground.search.result import Candidate, Progress, SearchResult, Solution
from plyground.search.solver import solve
from plyground.search.textbook import minimax, plain_alphabeta
from plyground.search.uct import plain_mcts
from plyground.system.stop import StopFlag

__all__ = [
    "Candidate",
    "Progress",
    "SearchResult",
    "Solution",
    "StopFlag",
    "alphabeta",
    "mcts",
    "minimax",
    "perft",
    "plain_alphabeta",
    "plain_mcts",
    "puct",
    "solve",
]
