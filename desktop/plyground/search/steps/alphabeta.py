"""Alpha-beta: minimax that skips what cannot change the choice at the root.

Alpha is the score that MAX is already sure of on the way here, and beta the same for MIN.
"""

import math

from plyground.search.steps.tree import (
    Event,
    Path,
    Scoring,
    Searchable,
    Step,
    Steps,
    leaf_score,
    mover_in,
)


def alphabeta_steps(
    position: Searchable, depth: int, ordered: bool = False, score_of: Scoring = leaf_score
) -> Steps:
    maximiser, position = mover_in(position), position.copy()

    def alphabeta(path: Path, alpha: float, beta: float) -> Steps:
        yield Step(Event.ENTER, path, window=(alpha, beta))
        if len(path) >= depth or position.to_move is None:
            score = score_of(position, maximiser, len(path))
            yield Step(Event.LEAF, path, score)
            return score, None

        maximising = position.to_move is maximiser
        best, best_move = -math.inf if maximising else math.inf, None
        for move in moves_in(position, ordered, score_of):
            position.play(move)
            score, _ = yield from alphabeta((*path, move), alpha, beta)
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

    return alphabeta((), -math.inf, math.inf)


def moves_in(position: Searchable, ordered: bool, score_of: Scoring = leaf_score) -> list[int]:
    """The legal moves: in the game's order, or else those that look best after one move first."""
    mover = mover_in(position)

    def look(move: int) -> float:
        position.play(move)
        score = score_of(position, mover, 0)
        position.undo()
        return -score

    return sorted(position.legal_moves(), key=look) if ordered else position.legal_moves()
