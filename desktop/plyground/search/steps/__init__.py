"""The textbook searches in plain Python, as generators of steps: to read, and to step through.

Each works on a copy of its position, and agrees node for node with its kernel.
"""

from plyground.search.steps.alphabeta import alphabeta_steps
from plyground.search.steps.mcts import mcts_steps
from plyground.search.steps.minimax import minimax_steps

__all__ = ["alphabeta_steps", "mcts_steps", "minimax_steps"]
