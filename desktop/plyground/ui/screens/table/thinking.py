"""How hard each machine has looked, what it found, and the moves that it weighed."""

from plyground.games import Side
from plyground.players import SearchResult
from plyground.ui import words
from plyground.ui.components.candidates import ROW, candidate_rows
from plyground.ui.i18n import _
from plyground.ui.kit import sprites
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.lines import stroke
from plyground.ui.kit.theme import GAP, SMALL, SMALL_STRONG
from plyground.ui.screens.table.graph import judges, line_style, value_graph
from plyground.ui.screens.table.narration import side_name
from plyground.ui.screens.table.tab import Tab

SWATCH = 22
MOST_CANDIDATES = 5
NOTHING = "–"


class ThinkingTab(Tab):
    def applies(self) -> bool:
        return bool(judges(self.session.controller))

    def content(self, frame: Frame, column: Box, height: float) -> None:
        top = column.y
        value_graph(frame, column, self.session, min(height * 0.34, height - 4 * ROW))
        self._figures(frame, column)
        rows = int((height - (column.y - top) - 2 * GAP - 1) // ROW) - 1
        if rows >= 2:
            self._candidates(frame, column, min(rows, MOST_CANDIDATES))

    def _figures(self, frame: Frame, column: Box) -> None:
        controller, muted = self.session.controller, frame.theme.muted
        sides = judges(controller)
        labels, *columns = column.take_top(4 * ROW).columns([1] + [1.1] * len(sides))
        headings = ("", _("Search"), _("Search speed"), _("Its own chances"))
        for heading, box in zip(headings, labels.rows(4, 0), strict=True):
            frame.text(heading, box, SMALL, muted)
        for side, figures in zip(sides, columns, strict=True):
            head, name = figures.take_top(ROW), side_name(controller, side)
            frame.text(name, head.take_right(frame.width(name, SMALL_STRONG), GAP), SMALL_STRONG)
            swatch = frame.pixels(head.take_right(SWATCH))
            path = f"M2 {swatch.h // 2}H{swatch.w - 2}"
            shape = stroke(frame, path, *line_style(frame, self.session, side))
            frame.display_list.blit(sprites.svg(shape, swatch.w, swatch.h), swatch.topleft)
            for text in _figures_of(controller.thought_of(side)):
                frame.text(text, figures.take_top(ROW), SMALL, align="right")

    def _candidates(self, frame: Frame, column: Box, count: int) -> None:
        controller, theme = self.session.controller, frame.theme
        latest = self._latest()
        if latest is None:
            return
        side, thought = latest
        frame.fill(column.take_top(GAP + 1, GAP).take_bottom(1), theme.raised, 0)
        title = _("Moves that {side} weighed").format(side=side_name(controller, side))
        frame.text(title, column.take_top(ROW), SMALL, theme.muted)
        # Against a person, the replies that the machine expects would be hints.
        candidate_rows(frame, column, controller.position, thought, count, not controller.humans)

    def _latest(self) -> tuple[Side, SearchResult] | None:
        controller = self.session.controller
        if (
            controller.to_move is not None
            and controller.progress is not None
            and controller.progress.candidates
        ):
            return controller.to_move, controller.progress
        for turn in reversed(controller.line.played):
            if turn.thought is not None and turn.thought.candidates:
                return turn.side, turn.thought
        return None


def _figures_of(thought: SearchResult | None) -> tuple[str, str, str]:
    if thought is None:
        return NOTHING, NOTHING, NOTHING
    rate = words.short_number(thought.nodes / max(thought.seconds, 1e-6))
    if thought.depth is None:
        size, speed = words.simulations(thought.nodes), _("{count} / s")
    else:
        size, speed = _("depth {depth}").format(depth=thought.depth), _("{count} positions / s")
    return size, speed.format(count=rate), words.percent(thought.value)
