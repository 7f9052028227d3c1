"""The time between the last move and the result, in which the dead pieces are agreed on."""

from collections.abc import Callable

from plyground.games import Position
from plyground.games.scoring import Count, Scorer
from plyground.system.tasks import BackgroundTasks


class Counting:
    """Asks the worker for a proposal at once. If that fails, every piece starts as alive."""

    def __init__(
        self,
        position: Position,
        scorer: Scorer,
        worker: BackgroundTasks,
        on_error: Callable[[Exception], None],
    ) -> None:
        self._position, self._scorer, self._on_error = position.copy(), scorer, on_error
        self.count: Count | None = None
        """None until the proposal is ready."""
        for_worker = position.copy()
        worker.start(lambda _task: scorer.propose(for_worker), self._mark, self._fail, replace=True)

    def toggle(self, cell: int) -> None:
        if self.count is not None:
            self._mark(self._scorer.toggled(self._position, self.count.dead, cell))

    def _mark(self, dead: frozenset[int]) -> None:
        self.count = self._scorer.count(self._position, dead)

    def _fail(self, error: Exception) -> None:
        self._on_error(error)
        self._mark(frozenset())
