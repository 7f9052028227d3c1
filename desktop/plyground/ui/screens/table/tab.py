"""The base class of the side panel's tabs, and the tab with the list of moves."""

from abc import ABC, abstractmethod

from plyground.play.session import Session
from plyground.ui.components.move_list import MoveList
from plyground.ui.kit.controls import Scroll
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box


class Tab(ABC):
    """One scrolling page of the side panel."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.scroll = Scroll()

    def applies(self) -> bool:
        """Whether the tab is offered now."""
        return True

    def draw(self, frame: Frame, box: Box) -> None:
        with frame.scrolling(self.scroll, box, "tab") as column:
            self.content(frame, column, box.h)

    @abstractmethod
    def content(self, frame: Frame, column: Box, height: float) -> None:
        """Takes its rows from `column`, of which `height` can be seen at once."""


class MovesTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._list = MoveList(self.scroll)

    def content(self, frame: Frame, column: Box, height: float) -> None:
        controller = self.session.controller
        self._list.draw(frame, column, height, controller.tree, controller.seek)
