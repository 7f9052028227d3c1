"""Estimates of who owns the board, and of the moves that people would choose on it."""

import math
from functools import partial

from plyground.errors import Note
from plyground.games import Position
from plyground.games.ranks import RANKS
from plyground.games.scoring import Estimate
from plyground.models.choice import ModelChoice
from plyground.models.loading import network_evaluator
from plyground.system.notices import notify
from plyground.system.tasks import BackgroundTasks


def estimate(position: Position) -> Estimate:
    """Who is likely to own each cell: by the network where there is one, and else by playouts."""
    if (side := position.to_move) and (network := ModelChoice().network(position)):
        prediction = network_evaluator(network, position).predict(position)
        ownership = tuple(side.sign * share for share in prediction.ownership)
        return Estimate(ownership, side.sign * prediction.lead, is_learned=True)
    scorer = position.game.scorer
    assert scorer is not None
    return scorer.estimate(position)


def peoples_choices(position: Position, rank: str) -> dict[int, float]:
    """The share of people of a rank who would play each legal move, the largest first."""
    network = ModelChoice().rank_network(position)
    logits = network_evaluator(network, position, rank=RANKS[rank]).predict(position).logits
    moves = sorted(position.legal_moves(), key=lambda move: -logits[move])
    weights = [math.exp(logits[move] - logits[moves[0]]) for move in moves]
    return {move: weight / math.fsum(weights) for move, weight in zip(moves, weights, strict=True)}


class TerritoryEstimator:
    """Keeps an estimate of the position that is shown. Its thread calls `update` often."""

    def __init__(self) -> None:
        self._tasks = BackgroundTasks()
        self._requested: object = None
        self.latest: Estimate | None = None
        """The newest estimate, which is of the position before while the next is being made."""

    @property
    def is_busy(self) -> bool:
        return self._tasks.busy

    def update(self, position: Position | None) -> bool:
        """Estimates `position`, or stops for None. Says whether `latest` has changed."""
        if position is None:
            self._tasks.cancel()
            self._requested = self.latest = None
            return False
        changed = self._tasks.poll()
        # One at a time, so that a fast game cannot keep every answer from arriving.
        if not self._tasks.busy and self._requested != (wanted := (position.key, position.moves)):
            self._requested, job = wanted, partial(estimate, position.copy())
            self._tasks.start(lambda _task: job(), self._set_latest, _report)
        return changed

    def _set_latest(self, found: Estimate) -> None:
        self.latest = found


def _report(error: Exception) -> None:
    notify(Note("the territory could not be estimated: {cause}", cause=error))
