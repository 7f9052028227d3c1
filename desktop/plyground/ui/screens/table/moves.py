"""The list of moves, any of which can be clicked to see the board after it."""

import math
from functools import partial

from plyground.play.sitting import Sitting
from plyground.ui.boards import view_for
from plyground.ui.boards.painter import side_token
from plyground.ui.i18n import _
from plyground.ui.kit.buttons import lit
from plyground.ui.kit.controls import Control
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import BODY, GAP, SMALL, STRONG, mix
from plyground.ui.screens.table.narration import move_name
from plyground.ui.screens.table.tab import Tab

ROW = 32
TOKEN = 18
NUMBER = 30
FOUR_ACROSS = 440
"""A list this wide has four moves to a row. It is always even, so that a side keeps its column."""


class MovesTab(Tab):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self._revealed = 0

    def content(self, frame: Frame, column: Box, height: float) -> None:
        line = self.sitting.table.line
        if not line.turns:
            frame.paragraph(_("No moves yet."), column, BODY, frame.theme.muted)
            return
        across = 4 if column.w >= FOUR_ACROSS else 2
        rows = column.take_top(math.ceil(len(line.turns) / across) * ROW)

        def slot(index: int) -> Box:
            row, col = divmod(index, across)
            width = rows.w / across
            return Box(rows.x + col * width, rows.y + row * ROW, width, ROW).inset(1)

        first = int(self.scroll.offset // ROW) * across
        for index in range(len(line.turns))[first : first + (int(height // ROW) + 2) * across]:
            self._move(frame, slot(index), index)
        if self._revealed != line.cursor:
            self._revealed, self.scroll.content = line.cursor, rows.h
            self.scroll.reveal(slot(max(line.cursor - 1, 0)))
            frame.settled = False

    def _move(self, frame: Frame, box: Box, index: int) -> None:
        table, theme = self.sitting.table, frame.theme
        turn, name = table.line.turns[index], move_name(table, table.line.turns[index].move)
        seek = partial(table.seek, index + 1)
        state = frame.add(Control(f"{index + 1} {name}", Box(box), focusable=False, activate=seek))
        is_current = index + 1 == table.line.cursor
        if is_current or state.hovered:
            face = mix(theme.panel, theme.accent, 0.22) if is_current else theme.panel
            frame.fill(box, lit(frame, face, state))
        frame.text(str(index + 1), box.take_left(NUMBER, GAP), SMALL, theme.muted, "right")
        side_token(frame, box.take_left(TOKEN, GAP), view_for(table.position.spec), turn.side)
        ink = theme.muted if index >= table.line.cursor else theme.text
        frame.text(name, box, STRONG if is_current else BODY, ink)
