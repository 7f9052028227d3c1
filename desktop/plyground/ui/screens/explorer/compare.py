"""The three searches side by side on one position."""

import math
from dataclasses import dataclass
from functools import partial

from plyground.games import Position
from plyground.search import SearchResult
from plyground.search.traces.comparison import Measurement, Variant, compare
from plyground.system.tasks import BackgroundTasks, Task
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.boards.painter import move_outline, picture
from plyground.ui.components.base_screen import BaseScreen, page_of
from plyground.ui.components.charts import grid_line, polyline
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Box, Frame, Point
from plyground.ui.kit.inputs import FORM_ROW, slider_row
from plyground.ui.kit.theme import FIRST, GAP, NAME, PAD, SECOND, SMALL, SMALL_STRONG, Colour

WIDEST = 1240
NAMES = {
    Variant.MINIMAX: N_("Minimax"),
    Variant.ALPHABETA: N_("Alpha-beta"),
    Variant.REFINED: N_("With ordering and a table"),
    Variant.MCTS: N_("MCTS"),
}
CARDS = (Variant.MINIMAX, Variant.ALPHABETA, Variant.MCTS)
DOT = 7


@dataclass(eq=False)
class CompareScreen(BaseScreen):
    position: Position

    def __post_init__(self) -> None:
        self._found: dict[Variant, dict[int, SearchResult]] = {variant: {} for variant in Variant}
        self._depth: int | None = None
        """The depth that the user has chosen, or None for the deepest so far."""
        self._tasks = BackgroundTasks()
        self._is_finished = False

    def enter(self) -> None:
        position = self.position.copy()

        def job(task: Task) -> None:
            for measured in compare(position, task.stop):
                task.report(measured)

        if not self._is_finished:
            fail = partial(self.popups.show_error, N_("Compare"))
            self._tasks.start(job, self._finish, fail, self._add)

    @property
    def is_busy(self) -> bool:
        return self._tasks.busy

    def update(self, now: float) -> bool:
        return self._tasks.poll()

    def leave(self) -> None:
        self._tasks.cancel()

    def draw(self, frame: Frame) -> None:
        header, page = page_of(frame, WIDEST)
        depths = [d for d in self._found[Variant.MINIMAX] if d in self._found[Variant.ALPHABETA]]
        depth = self._depth or max(depths, default=0)
        cards = page.take_top(page.h * 0.36, PAD)
        for variant, box in zip(CARDS, cards.columns(len(CARDS), PAD), strict=True):
            result = self._found[variant].get(0 if variant is Variant.MCTS else depth)
            self._card(frame, box, variant, result)
        inside = frame.panel(page)
        row = inside.take_bottom(FORM_ROW - GAP, GAP)
        if depths:
            row, label = row.centred(min(row.w, WIDEST / 2), FORM_ROW), _("Depth")
            slider_row(frame, row, label, depths, depth, self._choose, str(depth), "depth")
        self._plot(frame, inside, depth)
        view = view_for(self.position.spec)
        caption = _("Searching…") if self.is_busy else f"{_(view.title)} · {view.describe()}"
        self.draw_header(frame, header, _("Compare"), caption)

    def _card(self, frame: Frame, box: Box, variant: Variant, result: SearchResult | None) -> None:
        theme, position = frame.theme, self.position
        inside = frame.panel(box)
        title = inside.take_top(NAME.line, GAP)
        frame.text(_(NAMES[variant]), title, NAME, _colour(frame, variant))
        side = min(inside.h, inside.w * 0.46)
        painter = picture(frame, inside.take_left(side, GAP * 1.5), position)
        if result is None:
            return
        painter.mark(move_outline(position), {result.move} - {position.pass_move})
        unit = _("Simulations") if variant is Variant.MCTS else _("Nodes")
        facts = {
            _("Move"): words.move_name(position, result.move),
            unit: words.short_number(result.nodes),
            _("Time"): _("{time} ms").format(time=f"{float(f'{1000 * result.seconds:.2g}'):g}"),
        }
        rows = inside.centred(inside.w, min(inside.h, 3 * (2 * SMALL.line + GAP))).rows(3, 0)
        for row, (label, text) in zip(rows, facts.items(), strict=True):
            top, bottom = row.centred(row.w, min(row.h, 2 * SMALL.line) - 4).rows(2, 0)
            frame.text(label, top, SMALL, theme.muted)
            frame.text(text, bottom, SMALL_STRONG)

    def _plot(self, frame: Frame, box: Box, chosen: int) -> None:
        theme, caption = frame.theme, box.take_top(SMALL.line, GAP / 2)
        title = _("Nodes against depth. Each line up is ten times as many.")
        frame.text(title, caption, SMALL, theme.muted)
        legend = box.take_top(SMALL.line, GAP)
        for variant in Variant:
            frame.disc(legend.take_left(DOT, GAP / 2).center, DOT, _colour(frame, variant))
            name = _(NAMES[variant])
            frame.text(name, legend.take_left(frame.width(name, SMALL), PAD), SMALL)
        frame.fill(box, theme.background)
        results = [(d, r) for found in self._found.values() for d, r in found.items()]
        deepest = max([2, *(depth for depth, _result in results)])
        powers = max([2, *(math.ceil(math.log10(max(r.nodes, 1))) for _depth, r in results)])
        area = box.inset(PAD, GAP)
        axis = area.take_bottom(SMALL.line, GAP / 2)
        area.take_top(GAP)
        widest = max(frame.width(words.short_number(10**power), SMALL) for power in range(9))
        labels = area.take_left(widest, GAP)

        def place(depth: int, nodes: float) -> Point:
            height = math.log10(max(nodes, 1)) / powers
            return area.x + area.w * depth / deepest, area.bottom - area.h * height

        for power in range(powers + 1):
            has_room = area.h / powers >= SMALL.size or power % 2 == 0
            label = words.short_number(10**power) if has_room else ""
            grid_line(frame, area, labels, place(0, 10**power)[1], label)
        frame.fill(Box(place(chosen, 1)[0] - 1, area.y, 2, area.h), theme.raised, 0)
        for depth in range(deepest + 1):
            tick = Box(place(depth, 1)[0] - PAD, axis.y, 2 * PAD, axis.h)
            frame.text(str(depth), tick, SMALL, None if depth == chosen else theme.muted, "centre")
        for variant, found in self._found.items():
            points = [place(0, 1), *(place(depth, each.nodes) for depth, each in found.items())]
            if variant is Variant.MCTS:  # It has no depth.
                points = [place(d, each.nodes) for each in found.values() for d in (0, deepest)]
            polyline(frame, box, points, _colour(frame, variant), dashed=variant is Variant.MCTS)
            for point in points[1:] if variant is not Variant.MCTS else ():
                frame.disc(point, DOT, _colour(frame, variant))

    def _add(self, measured: Measurement) -> None:
        self._found[measured.variant][measured.depth] = measured.result

    def _finish(self, _none: None) -> None:
        self._is_finished = True

    def _choose(self, depth: int) -> None:
        self._depth = depth


def _colour(frame: Frame, variant: Variant) -> Colour:
    return (SECOND, FIRST, frame.theme.accent, frame.theme.secondary)[list(Variant).index(variant)]
