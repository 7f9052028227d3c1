"""Who is likely to own what, worked out beside the game so that no thinking is held up."""

from functools import partial

from plyground.games import Position
from plyground.games.scoring import Estimate
from plyground.models.network.evaluator import usual_judge
from plyground.system.tasks import BackgroundTasks


def has_territory(position: Position) -> bool:
    return position.game.scorer is not None


def estimate(position: Position) -> Estimate:
    """By the network where there is one, and else by playouts."""
    if (side := position.to_move) and (judge := usual_judge(position)):
        opinion = judge.opinion(position)
        shares = tuple(side.sign * share for share in opinion.ownership)
        return Estimate(shares, side.sign * opinion.lead, is_learned=True)
    scorer = position.game.scorer
    assert scorer is not None
    return scorer.estimate(position)


class Estimates:
    """Belongs to one thread."""

    def __init__(self) -> None:
        self._worker = BackgroundTasks()
        self._asked: object = None
        self.latest: Estimate | None = None
        """It may be of the position before, for the moment that the next one takes."""

    @property
    def is_busy(self) -> bool:
        return self._worker.busy

    def follow(self, position: Position | None) -> bool:
        """None if no estimate is wanted. Says whether `latest` has changed."""
        if position is None:
            self._worker.cancel()
            self._asked = self.latest = None
            return False
        changed = self._worker.poll()
        # One at a time, so that a fast game cannot keep every answer from arriving.
        if not self._worker.busy and self._asked != (wanted := (position.key, position.moves)):
            self._asked, job = wanted, partial(estimate, position.copy())
            self._worker.start(lambda _task: job(), self._keep, lambda _error: None)
        return changed

    def _keep(self, found: Estimate) -> None:
        self.latest = found
