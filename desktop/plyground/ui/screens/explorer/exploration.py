"""What the explorer is looking at, and the recording of its search beside the window."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from plyground.games import GAMES, Position, new_game
from plyground.search.steps.tree import Searchable
from plyground.search.traces import Method, Settings, Trace
from plyground.search.traces.comparison import node_counts
from plyground.search.traces.layout import Layout
from plyground.search.traces.numbers import parse_tree
from plyground.search.traces.recording import record
from plyground.system.tasks import BackgroundTasks, Task
from plyground.ui.components.transport import Playback
from plyground.ui.i18n import N_
from plyground.ui.lessons import Lesson
from plyground.ui.screens.explorer.viewport import Viewport
from plyground.ui.services.popups import Popups

FIRST_NODES = 7000
"""About the most for the first tree of a position."""
FIRST_DEPTH = 4


class Exploration:
    def __init__(self, tasks: BackgroundTasks, popups: Popups) -> None:
        self._tasks, self._popups = tasks, popups
        self._cancel: Callable[[], None] = lambda: None
        self.start: Searchable = new_game(next(iter(GAMES)))
        self.settings = Settings(Method.ALPHABETA)
        self.viewport: Viewport | None = None
        """Of the last recording that was finished."""
        self.node_counts: list[int | None] = []
        self.is_recording = self._was_left = False
        self.begun = 0
        """Lessons so far."""
        self.playback = Playback(self._place, self._go)
        self.lesson: Lesson | None = None
        self.stop = 0
        """In the lesson."""

    @property
    def position(self) -> Position | None:
        return self.start if isinstance(self.start, Position) else None

    def take(self, start: Searchable) -> None:
        width = len(start.legal_moves())
        depth = max(d for d in range(1, FIRST_DEPTH + 1) if width**d <= FIRST_NODES)
        self.start, self.settings, self.lesson = start, replace(self.settings, depth=depth), None
        self.record(afresh=True)

    def change(self, **values: Any) -> None:
        if (settings := replace(self.settings, **values)) != self.settings:
            self.settings = settings
            self.vary(afresh="method" in values)

    def vary(self, afresh: bool) -> None:
        """The user has changed the search, which a lesson's later stops would not fit."""
        if self.lesson is not None and self.stop < len(self.lesson.stops) - 1:
            self.lesson = None
        self.record(afresh)

    def begin(self, lesson: Lesson) -> None:
        game, moves = lesson.game, lesson.moves
        self.start = parse_tree(moves) if game is None else new_game(game, moves)
        self.begun += 1
        self.lesson, self.settings, self.stop = lesson, lesson.settings, 0
        self.record(afresh=True, then=partial(self.go_to_stop, 0))

    def go_to_stop(self, index: int) -> None:
        if self.lesson is None or self.viewport is None or index >= len(self.lesson.stops):
            self.lesson = None
            return
        self.stop, stop, viewport = index, self.lesson.stops[index], self.viewport
        self.playback.seek(viewport.trace.find(stop.kind, stop.nth) if stop.kind else 0)
        (viewport.fit if stop.fits else viewport.close_up)()

    def update(self, now: float) -> bool:
        if self._was_left:
            self._was_left = False
            self.record(afresh=False)
        return self.playback.update(now)

    def leave(self) -> None:
        """What was still being worked out is begun again by the next `update`."""
        self._cancel()
        self.playback.is_running = False
        self._was_left = self.is_recording

    def _place(self) -> tuple[int, int]:
        return (self.viewport.at, self.viewport.trace.last) if self.viewport else (0, 0)

    def _go(self, at: int) -> None:
        if self.viewport is not None:
            self.viewport.seek(at)

    def record(self, afresh: bool, then: Callable[[], object] = lambda: None) -> None:
        """Unless `afresh`, a tree that was seen finished is finished again, to show the change."""
        self._cancel()
        start, settings, before = self.start.copy(), self.settings, self.viewport
        self.is_recording, self.playback.is_running, self.node_counts = True, False, []

        def job(task: Task) -> tuple[Trace, Layout]:
            trace = record(start, settings, task.checkpoint)
            return trace, Layout(trace, 0)

        def recorded(made: tuple[Trace, Layout]) -> None:
            self.viewport, self.is_recording = (viewport := Viewport(*made)), False
            if not afresh and before is not None and before.at == before.trace.last:
                viewport.seek(viewport.trace.last)
                viewport.fit()
            then()
            if settings.method is not Method.MCTS:
                self._cancel = self._tasks.start(count, counted, self._fail).cancel

        def count(task: Task) -> list[int | None]:
            return node_counts(start, settings.depth, task.checkpoint)

        def counted(counts: list[int | None]) -> None:
            self.node_counts = counts

        self._cancel = self._tasks.start(job, recorded, self._fail).cancel

    def _fail(self, error: Exception) -> None:
        self.is_recording = False
        self._popups.show_error(N_("Explorer"), error)
