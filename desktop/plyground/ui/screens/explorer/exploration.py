"""The explorer's state: the root, the search's settings and recorded trace, and the lesson."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from plyground.errors import UserCodeError
from plyground.games import GAMES, Position, new_game
from plyground.play.analysis.tracing import trace_of
from plyground.search.steps.tree import Searchable
from plyground.search.traces import Method, Settings, Trace
from plyground.search.traces.comparison import node_counts
from plyground.search.traces.layout import Layout
from plyground.search.traces.numbers import parse_tree
from plyground.system.tasks import BackgroundTasks, Task
from plyground.system.user_code import path_of, stamp_of
from plyground.ui.boards.view import Lesson
from plyground.ui.components.playback import Playback
from plyground.ui.i18n import N_
from plyground.ui.screens.explorer.viewport import Viewport
from plyground.ui.services.popups import Popups

FIRST_NODES = 7000
"""About the most nodes that the first tree of a position may have."""
FIRST_DEPTH = 4
NETWORK_SIMS, NETWORK_C = 50, 1.0


class Exploration:
    def __init__(self, tasks: BackgroundTasks, popups: Popups) -> None:
        self._tasks, self._popups = tasks, popups
        self._cancel: Callable[[], None] = lambda: None
        self.start: Searchable = new_game(next(iter(GAMES)))
        self.settings = Settings(Method.ALPHABETA)
        self.network = ""
        """The file of a network for the root's game, if the explorer was opened with one."""
        self.viewport: Viewport | None = None
        """The view of the last trace that was finished."""
        self.node_counts: list[int | None] = []
        self.is_recording = self._was_recording = False
        self.lessons_begun = 0
        self._stamp: object = ""
        self.playback = Playback(self._get_step, self._set_step)
        self.lesson: Lesson | None = None
        self.page = 0
        """The index of the lesson's current page."""

    @property
    def position(self) -> Position | None:
        return self.start if isinstance(self.start, Position) else None

    def use_network(self, start: Position, network: str) -> None:
        self.start, self.network = start, network
        self.settings = Settings(Method.MCTS, sims=NETWORK_SIMS, c=NETWORK_C, network=network)
        self.set_root(start)

    def set_root(self, start: Searchable) -> None:
        if not (self.position and isinstance(start, Position) and start.spec == self.position.spec):
            self.network, self.settings = "", replace(self.settings, network="")
        width = len(start.legal_moves())
        depth = max(d for d in range(1, FIRST_DEPTH + 1) if width**d <= FIRST_NODES)
        self.start, self.settings, self.lesson = (
            start,
            replace(self.settings, depth=depth, win_score=0),
            None,
        )
        self.record(from_start=True)

    def change(self, **values: Any) -> None:
        if (settings := replace(self.settings, **values)) != self.settings:
            self.settings = settings
            self.record_changed(from_start="method" in values)

    def record_changed(self, from_start: bool) -> None:
        """Records a search that the user has changed, and ends a lesson that it would not fit."""
        if self.lesson is not None and self.page < len(self.lesson.pages) - 1:
            self.lesson = None
        self.record(from_start)

    def begin(self, lesson: Lesson) -> None:
        game, moves = lesson.game, lesson.moves
        self.start = parse_tree(moves) if game is None else new_game(game, moves)
        self.lessons_begun += 1
        self.lesson, self.settings, self.page, self.network = lesson, lesson.settings, 0, ""
        self.record(from_start=True, then=partial(self.go_to_page, 0))

    def go_to_page(self, index: int) -> None:
        if self.lesson is None or self.viewport is None or index >= len(self.lesson.pages):
            self.lesson = None
            return
        self.page, page, viewport = index, self.lesson.pages[index], self.viewport
        self.playback.seek(viewport.trace.find(page.kind, page.nth) if page.kind else 0)
        (viewport.fit if page.whole_tree else viewport.zoom_to_node)()

    def follow_file(self) -> bool:
        """Searches again if the user's evaluation has been edited, and says whether it has."""
        if has_changed := self._file_stamp() != self._stamp:
            self.record(from_start=False)
        return has_changed

    def _file_stamp(self) -> object:
        with suppress(UserCodeError):
            return self.settings.evaluation and stamp_of(path_of(self.settings.evaluation))
        return None

    def pause(self) -> None:
        """Stops the playback, and cancels the recording, which `resume` starts again."""
        self._cancel()
        self.playback.is_running, self._was_recording = False, self.is_recording

    def resume(self) -> None:
        if self._was_recording:
            self.record(from_start=False)

    def _get_step(self) -> tuple[int, int]:
        return (self.viewport.at, self.viewport.trace.last) if self.viewport else (0, 0)

    def _set_step(self, at: int) -> None:
        if self.viewport is not None:
            self.viewport.seek(at)

    def record(self, from_start: bool, then: Callable[[], object] = lambda: None) -> None:
        """Records the search in the background. A finished tree stays so, unless `from_start`."""
        self._cancel()
        start, settings, before = self.start.copy(), self.settings, self.viewport
        self._stamp = self._file_stamp()
        self.is_recording, self.playback.is_running, self.node_counts = True, False, []

        def job(task: Task) -> tuple[Trace, Layout]:
            trace = trace_of(start, settings, task.checkpoint, task.stop)
            return trace, Layout(trace, 0)

        def recorded(made: tuple[Trace, Layout]) -> None:
            self.viewport, self.is_recording = (viewport := Viewport(*made)), False
            if not from_start and before is not None and before.at == before.trace.last:
                viewport.seek(viewport.trace.last)
                viewport.fit()
            then()
            if settings.method is not Method.MCTS and not (
                settings.evaluation or settings.win_score
            ):
                self._cancel = self._tasks.start(count, counted, self._fail).cancel

        def count(task: Task) -> list[int | None]:
            return node_counts(start, settings.depth, task.checkpoint)

        def counted(counts: list[int | None]) -> None:
            self.node_counts = counts

        self._cancel = self._tasks.start(job, recorded, self._fail).cancel

    def _fail(self, error: Exception) -> None:
        self.is_recording = False
        self._popups.show_error(N_("Explorer"), error)
