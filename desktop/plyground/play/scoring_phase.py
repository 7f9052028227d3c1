"""The time between the last move and the result, in which the dead pieces are agreed on."""

from collections.abc import Callable

from plyground.games import Position
from plyground.games.scoring import Assessment, Count, Scorer
from plyground.system.tasks import BackgroundTasks


class ScoringPhase:
    """A count of a finished board, which the scorer proposes and the players may correct."""

    def __init__(self, position: Position, scorer: Scorer) -> None:
        self._position, self._scorer = position.copy(), scorer
        self.count: Count | None = None
        """The count as it stands, once the proposal is ready."""
        self.proposal = Assessment()

    @property
    def disputed(self) -> frozenset[int]:
        """The pieces that were proposed as dead, and that a person has marked as alive."""
        return self.proposal.dead - self.count.dead if self.count else frozenset()

    def propose(self, tasks: BackgroundTasks, on_error: Callable[[Exception], None]) -> None:
        """Looks for the dead pieces in the background. If that fails, all start as alive."""

        def fail(error: Exception) -> None:
            on_error(error)
            self._set_dead(frozenset())

        position = self._position.copy()
        tasks.start(lambda _task: self._scorer.assess(position), self._set_proposal, fail)

    def toggle(self, cell: int) -> None:
        """Marks the group on `cell` as dead, or as alive again."""
        if self.count is not None:
            self._set_dead(self._scorer.toggled(self._position, self.count.dead, cell))

    def _set_proposal(self, proposal: Assessment) -> None:
        self.proposal = proposal
        self._set_dead(proposal.dead)

    def _set_dead(self, dead: frozenset[int]) -> None:
        self.count = self._scorer.count(self._position, dead)
