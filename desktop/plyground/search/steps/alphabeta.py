"""Alpha-beta: minimax that skips what cannot change the choice at the root.

Alpha is the score that MAX is already sure of on the way here, and beta the same for MIN.
"""

import math

from plyground.games import Side
from plyground.search.steps.tree import (
    Event,
    Path,
    Searchable,
    Step,
    Steps,
    leaf_score,
    maximiser_in,
    moves_in,
)


def alphabeta_steps(position: Searchable, depth: int, ordered: bool = False) -> Steps:
    maximiser = maximiser_in(position)
    return _alphabeta(position.copy(), maximiser, depth, ordered, (), -math.inf, math.inf)


def _alphabeta(
    position: Searchable,
    maximiser: Side,
    depth: int,
    ordered: bool,
    path: Path,
    alpha: float,
    beta: float,
) -> Steps:
    yield Step(Event.ENTER, path, window=(alpha, beta))
    if len(path) >= depth or position.to_move is None:
        score: float = leaf_score(position, maximiser, len(path))
        yield Step(Event.LEAF, path, score)
        return score, None

    maximising = position.to_move is maximiser
    best, best_move = -math.inf if maximising else math.inf, None
    for move in moves_in(position, ordered):
        position.play(move)
        below = (*path, move)
        score, _ = yield from _alphabeta(position, maximiser, depth, ordered, below, alpha, beta)
        position.undo()
        if score > best if maximising else score < best:
            best, best_move = score, move
        if maximising:
            alpha = max(alpha, best)
        else:
            beta = min(beta, best)
        yield Step(Event.BACK_UP, path, best, (alpha, beta))
        if alpha >= beta:
            yield Step(Event.CUT, path, best, (alpha, beta))
            break
    return best, best_move
