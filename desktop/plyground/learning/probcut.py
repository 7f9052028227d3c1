"""Fits multi-ProbCut: how far a deep search differs from a shallow one, at each depth and stage."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence

from plyground.games import Evaluator, Position
from plyground.games.knowledge import moves_left
from plyground.games.rng import Rng
from plyground.learning.examples import Example, start_of
from plyground.models.learned import PROBCUT_STAGE_MOVES, PROBCUT_STAGES
from plyground.models.model_file import MAX_SPREAD, Spreads
from plyground.play.matches.openings import after_opening
from plyground.search import Limits, pvs
from plyground.search.alphabeta.pvs import shallow_depth
from plyground.system.tasks import Checkpoint


def fit_spreads(
    evaluator: Evaluator,
    games: Sequence[Example],
    samples: int,
    depth: int,
    rng: random.Random,
    checkpoint: Checkpoint,
) -> Spreads:
    """Searches positions of the games to each depth. They must all be of one board."""
    gaps: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
    for game in rng.choices(games, k=samples):
        checkpoint()
        position = after_opening(start_of(game.game), game.moves[: rng.randrange(len(game.moves))])
        scores = _scores(position, evaluator, depth)
        for deep, score in enumerate(scores):
            gaps[deep].append((moves_left(position) or 0, score - scores[shallow_depth(deep)]))
    if len(gaps) <= depth:
        return ()
    stages = range(PROBCUT_STAGES)
    return tuple(tuple(_spread(gaps[deep], stage) for deep in sorted(gaps)) for stage in stages)


def _scores(position: Position, evaluator: Evaluator, depth: int) -> list[float]:
    """The scores for the side to move, from depth 0 for as long as they are estimates."""
    assert position.to_move
    scores: list[float] = [position.to_move.sign * evaluator.evaluate(position)]
    for deep in range(1, depth + 1):
        best = pvs(position, Limits(deep), rng=Rng(1), evaluator=evaluator).candidates[0]
        if best.score is None or best.is_proven:
            break
        scores.append(best.score * evaluator.unit)
    return scores


def _spread(gaps: list[tuple[int, float]], stage: int) -> int:
    """The root mean square, in which a position counts for less the further it is from `stage`."""
    weights = [math.exp(-((left / PROBCUT_STAGE_MOVES - stage - 0.5) ** 2)) for left, _ in gaps]
    squares = (weight * gap**2 for weight, (_, gap) in zip(weights, gaps, strict=True))
    return min(round(math.sqrt(sum(squares) / sum(weights))), MAX_SPREAD)
