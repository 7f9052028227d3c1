"""A bot of your own. Try it with: bot:bot.py,caution=2"""

import random


def choose_move(position, time_left, caution=1):
    """Returns a legal move, and a value to show. `time_left` is the seconds that it may take.

    This one leaves its opponent few moves. What it prints is shown.
    """

    def value(move):
        position.play(move)
        replies = len(position.legal_moves())
        position.undo()
        return random.random() - caution * replies

    values = {move: value(move) for move in position.legal_moves()}
    best = max(values, key=values.get)
    return best, values[best]
