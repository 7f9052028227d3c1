"""The lab's screen, which runs a climb and plays it back."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import pygame

from plyground.climbing.methods import Method, methods_for
from plyground.climbing.problem import Rng
from plyground.climbing.steps import Step, StopReason, Tuning, steps
from plyground.system.tasks import BackgroundTasks
from plyground.ui.components.base_screen import BaseScreen, page_of
from plyground.ui.components.playback import Playback
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Frame, Scroll
from plyground.ui.kit.buttons import button_row
from plyground.ui.kit.inputs import FORM_ROW, segments, slider_row, wrapping_row
from plyground.ui.kit.theme import CONTROL, GAP, NAME, SMALL
from plyground.ui.screens.lab import narration
from plyground.ui.screens.lab.comparison import RUNS, ComparisonDialog
from plyground.ui.screens.lab.landscape import LandscapeView
from plyground.ui.screens.lab.puzzle import PuzzleView
from plyground.ui.screens.lab.queens import QueensView

WIDEST = 1400
PANEL = (340, 440)
SIDEWAYS = (0, 1, 2, 5, 10, 20, 50, 100)
TUNING: dict[Method, tuple[tuple[str, str, tuple[float, ...]], ...]] = {
    Method.RESTART: (("restarts", N_("Restarts"), (0, 1, 2, 3, 5, 10, 20, 30, 50, 100)),),
    Method.ANNEALING: (
        ("temperature", N_("Temperature"), (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 50)),
        ("cooling", N_("Cooling"), (0.8, 0.9, 0.95, 0.99, 0.995, 0.999, 1)),
    ),
}
PLOT = (64, 300)
SENTENCE_LINES = 2
MAX_STEPS = 20_000
"""The most steps that are kept of one run. Only very unlucky restarts go on for longer."""


@dataclass(eq=False)
class LabScreen(BaseScreen):
    tasks: BackgroundTasks

    def __post_init__(self) -> None:
        self._scroll, self._rng = Scroll(), Rng()
        begin = self.begin
        self.views = [QueensView(begin), PuzzleView(begin, self.tasks), LandscapeView(begin)]
        self.view, self.method, self.sideways, self.at = self.views[0], Method.STEEPEST, 0, 0
        self.tuning = Tuning()
        self._starts = {view: view.preset for view in self.views}
        self._playback = Playback(lambda: (self.at, self._last), partial(setattr, self, "at"))
        self.begin(self.view.preset)

    @property
    def _last(self) -> int:
        return max(len(self.steps) - 1, self.view.last_step())

    def begin(self, state: tuple[int, ...] | None = None) -> None:
        """Runs a new climb from `state`, or else from the last start."""
        self._starts[self.view] = state = state or self._starts[self.view]
        problem, self.at, self._playback.is_running = self.view.problem(state), 0, False
        self.method = self.method if self.method in methods_for(problem) else Method.STEEPEST
        self.steps = [Step(state, problem.h)]
        climb = steps(problem, self.method, self._rng, self.sideways, self.tuning)
        self.ending = StopReason.GAVE_UP
        try:
            while len(self.steps) < MAX_STEPS:
                self.steps.append(next(climb))
        except StopIteration as end:
            self.ending = end.value
        self._states = [step.state for step in self.steps]
        self.view.on_start(state)

    def leave(self) -> None:
        self._playback.is_running = False

    def update(self, now: float) -> bool:
        return self._playback.update(now)

    def draw(self, frame: Frame) -> None:
        header, page = page_of(frame, WIDEST)
        below = page.take_bottom(CONTROL, GAP * 1.5)
        side = page.take_right(max(PANEL[0], min(page.w * 0.36, PANEL[1])), GAP * 1.5)
        inside = frame.panel(page)
        labels = {index: _(view.title) for index, view in enumerate(self.views)}
        row, index = inside.take_top(FORM_ROW, GAP), self.views.index(self.view)
        segments(frame, row, "problems", labels, index, self._set_view)
        note = _(self.view.explanation)
        foot = inside.take_bottom(len(frame.lines(note, inside.w, SMALL)) * SMALL.line, GAP)
        self.view.draw(frame, inside, self._states, self.at)
        frame.note(note, foot)
        self._playback.draw(frame, below)
        self._panel(frame, frame.panel(side))
        self.draw_header(frame, header, _("Hill climbing"))

    def _panel(self, frame: Frame, box: Box) -> None:
        start, at = self._starts[self.view], min(self.at, len(self.steps) - 1)
        footer = box.take_bottom(CONTROL - GAP / 2, GAP)
        with frame.scrolling(self._scroll, box, "lab") as column:
            methods = {m: _(narration.NAMES[m]) for m in methods_for(self.view.problem(start))}
            row = wrapping_row(frame, column, methods)
            segments(frame, row, "method", methods, self.method, self._set_method)
            column.take_top(GAP / 2)
            if self.method.goes_sideways:
                label, count, choose = _("Sideways"), self.sideways, self._set_sideways
                slider_row(frame, column, label, SIDEWAYS, count, choose, str(count), "sideways")
            self._tuning_rows(frame, column)
            self.view.options(frame, column, start)
            frame.text(f"h = {self.steps[at].h}", column.take_top(NAME.line), NAME)
            text = narration.sentence(self.steps, at, self.method, self.ending)
            lines = max(len(frame.lines(text, column.w, SMALL)), SENTENCE_LINES)
            frame.paragraph(text, column.take_top(lines * SMALL.line, GAP), SMALL)
            height = max(PLOT[0], min(column.h, PLOT[1]))
            narration.plot(frame, column.take_top(height), self.steps, at, self._playback.seek)
        preset = partial(self.begin, self.view.preset)
        many = _("Run {count}").format(count=f"{RUNS:,}")
        actions = [
            Action(_("Shuffle"), self._shuffle, "shuffle", shortcuts=(pygame.K_n,)),
            Action(_("Preset"), preset, "book-open", shortcuts=(pygame.K_p,)),
            Action(many, self._compare, "columns-3", shortcuts=(pygame.K_c,), key="compare"),
        ]
        button_row(frame, footer, actions)

    def _tuning_rows(self, frame: Frame, column: Box) -> None:
        for key, label, stops in TUNING.get(self.method, ()):
            value = getattr(self.tuning, key)
            shown = _("Auto") if value is None else f"{value:g}"
            slider_row(
                frame, column, _(label), (None, *stops), value, partial(self._tune, key), shown, key
            )

    def _tune(self, key: str, value: Any) -> None:
        if value != getattr(self.tuning, key):
            self.tuning = self.tuning._replace(**{key: value})
            self.begin()

    def _set_view(self, index: int) -> None:
        self.view = self.views[index]
        self.begin()

    def _set_method(self, method: Method) -> None:
        self.method = method
        self.begin()

    def _set_sideways(self, count: int) -> None:
        if count != self.sideways:
            self.sideways = count
            self.begin()

    def _shuffle(self) -> None:
        (problem := self.view.problem(self._starts[self.view])).randomize(self._rng)
        self.begin(problem.state)

    def _compare(self) -> None:
        problem = self.view.problem(self._starts[self.view])
        self.popups.open(ComparisonDialog(problem, self.sideways, self.tasks, self.popups))
