"""The explorer's side panel: the search and its settings, the step in words, and the pseudocode."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from plyground.errors import PlygroundError
from plyground.search.mcts.uct import UCB1_C
from plyground.search.traces import Method, Trace
from plyground.search.traces.numbers import parse_tree
from plyground.ui import words
from plyground.ui.components.own_code import file_row
from plyground.ui.i18n import _
from plyground.ui.kit import Box, Editor, Frame, Scroll
from plyground.ui.kit.inputs import FORM_ROW, field, segments, slider, switch
from plyground.ui.kit.theme import CONTROL, GAP, NAME, PAD, SMALL, SMALL_STRONG, mix
from plyground.ui.screens.explorer import narration
from plyground.ui.screens.explorer.exploration import Exploration
from plyground.ui.screens.explorer.lessons import OWN_TREE
from plyground.ui.services.own_files import OwnFiles

DEPTHS = range(1, 13)
SIMS = (10, 20, 50, 100, 200, 500, 1000, 2000)
CS = sorted({UCB1_C, *(n / 10 for n in range(14)), 2, 3, 5})
ROW, CODE_ROW = 30, 21
LABEL = 76
SENTENCE_LINES = 4
BAR = 10
MIN_HEIGHT = 340
"""The panel's least height, so that what is below does not jump with a sentence's length."""


class Panel:
    def __init__(self, exploration: Exploration, own_files: OwnFiles) -> None:
        self._own_files = own_files
        self._exploration, self._scroll = exploration, Scroll()
        self._leaves = Editor(OWN_TREE.moves, self._type)
        self._problem: PlygroundError | None = None
        self._lessons_begun = 0

    def draw(self, frame: Frame, box: Box) -> Box:
        """Draws the panel, and returns the room that is left at the bottom."""
        exploration = self._exploration
        methods = list(Method)[: None if exploration.position else -1]
        names = {method: _(words.PLAYER_NAMES[method]) for method in methods}
        choose, method = partial(self._set, "method"), exploration.settings.method
        segments(frame, box.take_top(FORM_ROW, GAP), "method", names, method, choose)
        with frame.scrolling(self._scroll, box, "panel") as column:
            self._settings(frame, column)
            if (viewport := exploration.viewport) is not None:
                _explain_step(frame, column, viewport.trace, viewport.at)
                self._node_counts(frame, column)
        box.take_top(min(max(self._scroll.content, MIN_HEIGHT), box.h), GAP)
        return box

    def _settings(self, frame: Frame, column: Box) -> None:
        exploration, settings = self._exploration, self._exploration.settings
        if exploration.lessons_begun != self._lessons_begun:
            self._lessons_begun, self._problem = exploration.lessons_begun, None
            self._leaves.set(OWN_TREE.moves)
        if exploration.position is None:
            row, is_wrong = column.take_top(CONTROL, GAP / 2), self._problem is not None
            field(frame, row, self._leaves, _("Leaves"), is_wrong=is_wrong, key="leaves")
            if self._problem is not None:
                frame.paragraph(words.cause(self._problem), column, SMALL, frame.theme.danger)
        elif settings.method is Method.MCTS:
            self._slider(frame, column, _("Simulations"), "sims", SIMS, str(settings.sims))
            self._slider(frame, column, "c", "c", CS, f"{settings.c:.2f}")
            if network := exploration.network:
                row, label = column.take_top(ROW, GAP / 4), _("With the network (PUCT)")
                switch(
                    frame,
                    row,
                    label,
                    bool(settings.network),
                    lambda is_on: self._set("network", network * is_on),
                    "network",
                )
        else:
            self._slider(frame, column, _("Depth"), "depth", DEPTHS, str(settings.depth))
            if exploration.lesson is None:
                change = self._set_evaluation
                file_row(
                    frame, column, self._own_files, "eval", settings.evaluation, change, "eval"
                )
        if settings.method is Method.ALPHABETA:
            turn, label = partial(self._set, "is_ordered"), _("Best-looking moves first")
            row = column.take_top(ROW, GAP / 4)
            switch(frame, row, label, settings.is_ordered, turn, "ordered")

    def _slider(
        self, frame: Frame, column: Box, label: str, key: str, stops: Sequence[float], shown: str
    ) -> None:
        row, value = column.take_top(ROW, GAP / 4), getattr(self._exploration.settings, key)
        frame.text(label, row.take_left(LABEL, GAP / 2), SMALL, frame.theme.muted)
        slider(frame, row, label, stops, stops.index(value), partial(self._set, key), shown, key)

    def _node_counts(self, frame: Frame, column: Box) -> None:
        theme, settings = frame.theme, self._exploration.settings
        counts = self._exploration.node_counts
        if not counts:
            return
        frame.text(_("Nodes for the same answer"), column.take_top(SMALL.line), SMALL, theme.muted)
        names = _("Minimax"), _("Alpha-beta"), _("With ordering")
        own = (settings.method is Method.ALPHABETA) * (1 + settings.is_ordered)
        most, width = max(filter(None, counts), default=1), max(map(frame.width, names))
        for index, (name, count) in enumerate(zip(names, counts, strict=True)):
            row = column.take_top(CODE_ROW + 2)
            frame.text(name, row.take_left(width), SMALL)
            figure = words.short_number(count) if count else _("too many")
            frame.text(figure, row.take_right(LABEL - PAD, GAP), SMALL_STRONG, align="right")
            bar = row.centred(row.w, BAR).take_left(max(row.w * (count or most) / most, BAR))
            frame.fill(bar, theme.accent if index == own else mix(theme.panel, theme.muted, 0.6))

    def _set(self, key: str, value: Any) -> None:
        self._exploration.change(**{key: value})

    def _set_evaluation(self, file: str | None) -> None:
        self._exploration.change(evaluation=file or "")

    def _type(self, text: str) -> None:
        self._problem = None
        try:
            self._exploration.start = parse_tree(text)
        except PlygroundError as error:
            self._problem = error
        else:
            self._exploration.record_changed(from_start=False)


def _explain_step(frame: Frame, column: Box, trace: Trace, at: int) -> None:
    theme = frame.theme
    column.take_top(GAP / 2)
    frame.text(narration.title(trace, at), column.take_top(NAME.line), NAME)
    text = narration.sentence(trace, at)
    lines = max(len(frame.lines(text, column.w, SMALL)), SENTENCE_LINES)
    frame.paragraph(text, column.take_top(lines * SMALL.line, GAP / 2), SMALL)
    code = narration.pseudocode(trace, at)
    box = column.take_top(len(code) * CODE_ROW + GAP, GAP)
    frame.fill(box, theme.background)
    for row, line in zip(box.inset(GAP / 2).rows(len(code), 0), code, strict=True):
        if line.is_highlighted:
            frame.fill(row, mix(theme.background, theme.accent, 0.2), 5)
        row.take_left(GAP + PAD * line.indent)
        frame.text(line.text, row, SMALL, theme.accent if line.is_highlighted else theme.muted)
