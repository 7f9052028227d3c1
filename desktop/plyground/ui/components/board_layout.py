"""The layout of a screen with a board and a side panel, which may have tabs."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from plyground.games import Position
from plyground.ui.i18n import _
from plyground.ui.kit import Box, Frame, Scroll
from plyground.ui.kit.inputs import FORM_ROW, segments
from plyground.ui.kit.theme import CONTROL, GAP, HEADER, MARGIN, PAD

PANEL_SHARE = 0.4
PANEL_WIDTHS = (340, 520)
LOWER_PANEL = 330
WORTH_STACKING = 1.15
"""How much larger the board must get for the panel to go under it."""
SPACE = 12
"""The gap between the parts of the side panel."""
Tab: TypeAlias = Callable[[Frame, Box], None]
"""A function that draws a tab, taking its rows from the top of a column."""


def board_and_panel(frame: Frame, position: Position) -> tuple[Box, Box, Box]:
    """The header, the board, and one panel beside it or under it."""
    header, board, column, tabs = board_layout(frame, position)
    return header, board, Box(column.union(tabs))


def take_footer(column: Box) -> tuple[Box, Box]:
    """Takes the row of buttons, and the row of arrows under it, from the bottom of `column`."""
    arrows = column.take_bottom(CONTROL - GAP / 2, GAP)
    return column.take_bottom(CONTROL, SPACE), arrows


def board_layout(frame: Frame, position: Position) -> tuple[Box, Box, Box, Box]:
    """The header, the board, the column of cards and buttons, and the tabs.

    Beside the board, the last two are one box: the tabs get what the column leaves. In a tall
    window they stand side by side under the board.
    """
    bounds, shape = frame.bounds, position.cols / position.rows
    page = Box(MARGIN, HEADER, bounds.w - 2 * MARGIN, bounds.h - HEADER - MARGIN)
    width = max(PANEL_WIDTHS[0], min(page.w * PANEL_SHARE, PANEL_WIDTHS[1]))
    beside = min(page.w - width - MARGIN, page.h * max(shape, 1))
    above = min(page.w / max(shape, 1), page.h - LOWER_PANEL - PAD)
    if above * max(shape, 1) > beside * WORTH_STACKING:
        page = page.centred(page.w, above + PAD + LOWER_PANEL)
        header = Box(page.x, page.y - HEADER, page.w, HEADER)
        board = page.take_top(above, PAD)
        column, tabs = page.columns(2, PAD)
        return header, board, column, tabs
    page = page.centred(beside + MARGIN + width, min(page.h, max(beside, width * 1.5)))
    header = Box(page.x, page.y - HEADER, page.w, HEADER)
    return header, page.take_left(beside, MARGIN), page, page


class TabPanel:
    """A panel of tabs. It shows the `chosen` one if it is offered, and else the first default."""

    def __init__(self, *defaults: str) -> None:
        self._defaults = defaults
        self.chosen = self.shown = defaults[0]
        self.scrolls: dict[str, Scroll] = defaultdict(Scroll)

    def draw_frame(self, frame: Frame, box: Box, tabs: Mapping[str, Tab]) -> Box:
        """Draws the panel and its tabs' names, marked with `N_`. Returns the room for a tab."""
        inside, labels = frame.panel(box), {name: _(name) for name in tabs}
        self._tabs = tabs
        self.shown = next(name for name in (self.chosen, *self._defaults) if name in tabs)
        if len(tabs) > 1:
            choose = partial(setattr, self, "chosen")
            segments(frame, inside.take_top(FORM_ROW, SPACE), "tab", labels, self.shown, choose)
        return inside

    def draw_tab(self, frame: Frame, room: Box) -> None:
        with frame.scrolling(self.scrolls[self.shown], room, "tab") as column:
            self._tabs[self.shown](frame, column)
