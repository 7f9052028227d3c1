"""Playouts of your own. Try them with: mcts:sims=200,playout=playout.py"""

import random


def choose_move(position):
    """Returns one of position.legal_moves(). It is asked for every move of every playout.

    position.play(move) and position.undo() look ahead, and position.outcome() tells who has won.
    """
    return random.choice(position.legal_moves())
