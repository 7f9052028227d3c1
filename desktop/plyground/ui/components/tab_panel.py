"""A side panel with a row of tabs, whose names are marked with N_."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from plyground.ui.components.board_layout import SPACE
from plyground.ui.i18n import _
from plyground.ui.kit import Box, Frame, Scroll
from plyground.ui.kit.inputs import FORM_ROW, segments

Tab: TypeAlias = Callable[[Frame, Box, float], None]
"""Draws a tab. It takes its rows from a column, of which the given height can be seen at once."""


class TabPanel:
    """Shows the `chosen` tab or, while that is not offered, the first of `defaults` that is."""

    def __init__(self, *defaults: str) -> None:
        self._defaults = defaults
        self.chosen = self.shown = defaults[0]
        self.scrolls: dict[str, Scroll] = defaultdict(Scroll)

    def draw_frame(self, frame: Frame, box: Box, tabs: Mapping[str, Tab]) -> Box:
        """Draws the panel and its row of tabs, and returns the room for `draw_tab`."""
        inside, labels = frame.panel(box), {name: _(name) for name in tabs}
        self._tabs = tabs
        self.shown = next(name for name in (self.chosen, *self._defaults) if name in tabs)
        if len(tabs) > 1:
            choose = partial(setattr, self, "chosen")
            segments(frame, inside.take_top(FORM_ROW, SPACE), "tab", labels, self.shown, choose)
        return inside

    def draw_tab(self, frame: Frame, room: Box) -> None:
        with frame.scrolling(self.scrolls[self.shown], room, "tab") as column:
            self._tabs[self.shown](frame, column, room.h)
