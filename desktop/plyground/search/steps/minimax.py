"""Minimax: MAX takes the highest of its children's scores, and MIN the lowest."""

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


def minimax_steps(position: Searchable, depth: int, score_of: Scoring = leaf_score) -> Steps:
    maximiser, position = mover_in(position), position.copy()

    def minimax(path: Path) -> Steps:
        yield Step(Event.ENTER, path)
        if len(path) >= depth or position.to_move is None:
            score = score_of(position, maximiser, len(path))
            yield Step(Event.LEAF, path, score)
            return score, None

        maximising = position.to_move is maximiser
        best, best_move = -math.inf if maximising else math.inf, None
        for move in position.legal_moves():
            position.play(move)
            score, _ = yield from minimax((*path, move))
            position.undo()
            if score > best if maximising else score < best:
                best, best_move = score, move
            yield Step(Event.BACK_UP, path, best)
        return best, best_move

    return minimax(())
