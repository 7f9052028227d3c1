"""The coach at the table, which stops the game after a person's bad move."""

from collections.abc import Callable
from functools import cached_property

from plyground.games import Position
from plyground.play.controller import GameController
from plyground.system.tasks import BackgroundTasks
from plyground.teaching.advice import Adviser, Criticism, Hint

USUAL_LEVEL = 4
AREA, REASON, MOVE = 1, 2, 3
"""The steps of a hint."""


class Coach:
    """Watches one game. Its thread calls `update` before each of the controller's."""

    def __init__(
        self, controller: GameController, level: int | None, on_error: Callable[[Exception], object]
    ) -> None:
        self.controller, self.level, self._on_error = controller, level or USUAL_LEVEL, on_error
        self._tasks, self._start = BackgroundTasks(), controller.position.initial()
        self._node = controller.tree.node
        self.criticism: Criticism | None = None
        self.hint: Hint | None = None
        self.hint_step = 0
        controller.was_helped = True
        self._tasks.start(lambda _task: self._adviser, lambda _adviser: None, on_error)

    @cached_property
    def _adviser(self) -> Adviser:
        return Adviser(self._start)

    @property
    def is_busy(self) -> bool:
        return self._tasks.busy

    def update(self) -> bool:
        controller, node = self.controller, self.controller.tree.node
        if node is self._node:
            controller.is_held |= self.criticism is not None
            return self._tasks.poll()
        self.stop()
        self._node, is_own = node, node.side in controller.humans and not node.is_forced
        is_new = node in controller.events
        if is_own and is_new and (controller.to_move or controller.is_counting):
            self._judge(controller.position.copy())
        return True

    def ask_hint(self) -> None:
        """Gives the next step of a hint."""
        if not self.controller.awaits_human or self.criticism:
            return
        if not self.hint_step:
            self.stop()
            position = self.controller.position.copy()
            self._tasks.start(
                lambda task: self._adviser.hint(position, task.stop),
                self._set_hint,
                self._fail,
                replace=True,
            )
        self.hint_step = min(self.hint_step + 1, MOVE)

    def take_back(self) -> None:
        self.controller.seek(self.controller.tree.cursor - 1)
        self.update()

    def stop(self) -> None:
        """Drops the criticism or the hint, and lets the game go on."""
        self._tasks.cancel()
        self.criticism, self.hint, self.hint_step = None, None, 0
        self.controller.is_held = False

    def suspend(self) -> None:
        """Stops, but keeps a criticism, which holds the game again from the next `update`."""
        criticism = self.criticism
        self.stop()
        self.criticism = criticism

    def _judge(self, position: Position) -> None:
        move, self.controller.is_held = position.undo(), True
        self._tasks.start(
            lambda task: self._adviser.criticize(position, move, self.level, task.stop),
            self._conclude,
            self._fail,
            replace=True,
        )

    def _conclude(self, criticism: Criticism | None) -> None:
        self.criticism, self.controller.is_held = criticism, criticism is not None

    def _set_hint(self, hint: Hint) -> None:
        self.hint = hint

    def _fail(self, error: Exception) -> None:
        self.stop()
        self._on_error(error)
