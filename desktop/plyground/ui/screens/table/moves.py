"""The tab with the list of moves."""

from plyground.play.session import Session
from plyground.ui.boards import view_for
from plyground.ui.components.move_list import Item, MoveList
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.screens.table.tab import Tab
from plyground.ui.words import move_name


class MovesTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._list = MoveList(self.scroll)

    def content(self, frame: Frame, column: Box, height: float) -> None:
        controller = self.session.controller
        turns, view = controller.line.turns, view_for(controller.position.spec)

        def item(index: int) -> Item:
            return Item(
                index + 1, turns[index].side, move_name(controller.position, turns[index].move)
            )

        self._list.draw(
            frame, column, height, view, len(turns), item, controller.line.cursor, controller.seek
        )
