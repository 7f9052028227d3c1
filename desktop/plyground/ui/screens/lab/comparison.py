"""The dialog that runs every method from many random starts, and compares the results."""

from collections.abc import Callable
from functools import partial

from plyground.climbing.methods import Method, methods_for
from plyground.climbing.problem import Problem, Rng
from plyground.climbing.trials import TrialStats, restarts_for, success_after, trials
from plyground.system.tasks import BackgroundTasks, Task
from plyground.ui.components.charts import grid_line, polyline
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Box, Dialog, Frame, Point
from plyground.ui.kit.theme import GAP, PAD, SMALL, SMALL_STRONG
from plyground.ui.screens.lab.narration import NAMES
from plyground.ui.services.popups import Popups

RUNS = 10_000
DEFAULT_SIDEWAYS = 100
ROW = 30
BAR = 10
SURE, MIN_RESTARTS, PLOT = 0.99, 5, 150
SHARES = (5.4, 4, 2.2, 3, 3)


class ComparisonDialog(Dialog):
    width = 720

    def __init__(
        self, problem: Problem, sideways: int, tasks: BackgroundTasks, popups: Popups
    ) -> None:
        self.title = _("{count} random starts").format(count=f"{RUNS:,}")
        self._rows = [(method, 0) for method in methods_for(problem)]
        self._rows.insert(1, (Method.STEEPEST, sideways or DEFAULT_SIDEWAYS))
        self.found: list[TrialStats] = []

        def job(task: Task) -> None:
            for method, sideways_moves in self._rows:
                stats = trials(problem, method, RUNS, Rng(), sideways_moves, None, task.checkpoint)
                self.found.append(stats)

        fail = partial(popups.show_error, N_("Hill climbing"))
        self.cancel = tasks.start(job, lambda _none: None, fail).cancel

    def draw(self, frame: Frame, close: Callable[[], object]) -> None:
        def leave() -> None:
            self.cancel()
            close()

        super().draw(frame, leave)

    def body(self, frame: Frame, column: Box) -> None:
        theme, found = frame.theme, list(self.found)
        _name, bar, share, *steps = column.take_top(ROW).columns(SHARES)
        heads = _("Solved"), _("Steps if solved"), _("Steps if stuck")
        for box, head in zip((Box(bar.union(share)), *steps), heads, strict=True):
            frame.text(head, box, SMALL, theme.muted, "right")
        for index, (method, sideways) in enumerate(self._rows):
            name, bar, share, *steps = column.take_top(ROW).columns(SHARES)
            steepest = _("Steepest, {count} sideways").format(count=sideways)
            frame.text(steepest if sideways else _(NAMES[method]), name, SMALL_STRONG)
            frame.fill(track := bar.centred(bar.w, BAR), theme.background)
            if index >= len(found):
                frame.text("…", share, SMALL, theme.muted, "right")
                frame.redraw_in(0.1)
                continue
            frame.fill(track.take_left(max(track.w * found[index].success_rate, 2)), theme.accent)
            frame.text(f"{found[index].success_rate:.1%}", share, SMALL_STRONG, align="right")
            for box, mean in zip(steps, found[index][1:3], strict=True):
                frame.text("–" if mean is None else f"{mean:,.1f}", box, SMALL, align="right")
        column.take_top(GAP)
        note = _("Steps are the moves that a run made, on average.")
        frame.note(note, column)
        if found:
            _restarts_plot(frame, column, found[0].success_rate)


def _restarts_plot(frame: Frame, column: Box, rate: float) -> None:
    if (needed := restarts_for(rate, SURE)) is None:
        return
    theme, span = frame.theme, max(needed + needed // 4, MIN_RESTARTS)
    column.take_top(PAD)
    text = _("At {rate} a climb, the first climb and {count} restarts succeed {sure} of the time.")
    frame.paragraph(
        text.format(rate=f"{rate:.1%}", count=f"{needed:,}", sure=f"{SURE:.0%}"),
        column,
        SMALL_STRONG,
    )
    box = column.take_top(PLOT + GAP).inset(0, GAP / 2)
    frame.fill(box, theme.background)
    area = box.inset(PAD)
    axis, labels = area.take_bottom(SMALL.line), area.take_left(frame.width("100%", SMALL), GAP)
    for share in (0, 0.5, 1):
        grid_line(frame, area, labels, area.bottom - area.h * share, f"{share:.0%}")

    def place(restarts: int) -> Point:
        return area.x + area.w * restarts / span, area.bottom - area.h * success_after(
            rate, restarts
        )

    polyline(frame, box, [*map(place, range(0, span + 1, span // 100 + 1))], theme.accent)
    frame.disc(place(needed), BAR, theme.text)
    axis = axis.take_right(area.w).move(0, GAP / 2)
    frame.text("0", axis, SMALL, theme.muted)
    frame.text(_("Restarts"), axis, SMALL, theme.muted, "centre")
    frame.text(f"{span:,}", axis, SMALL, theme.muted, "right")
