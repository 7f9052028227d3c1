"""The tab with the list of moves."""

from plyground.play.sitting import Sitting
from plyground.ui.boards import view_for
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.screens.move_list import Item, MoveList
from plyground.ui.screens.table.tab import Tab
from plyground.ui.words import move_name


class MovesTab(Tab):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self._list = MoveList(self.scroll)

    def content(self, frame: Frame, column: Box, height: float) -> None:
        table = self.sitting.table
        turns, view = table.line.turns, view_for(table.position.spec)

        def item(index: int) -> Item:
            return Item(index + 1, turns[index].side, move_name(table.position, turns[index].move))

        self._list.draw(
            frame, column, height, view, len(turns), item, table.line.cursor, table.seek
        )
