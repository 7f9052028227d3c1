"""What the tabs of the side panel have in common."""

from abc import ABC, abstractmethod

from plyground.play.session import Session
from plyground.ui.kit.controls import Scroll
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box


class Tab(ABC):
    def __init__(self, session: Session) -> None:
        self.session = session
        self.scroll = Scroll()

    def applies(self) -> bool:
        return True

    def draw(self, frame: Frame, box: Box) -> None:
        with frame.scrolling(self.scroll, box, "tab") as column:
            self.content(frame, column, box.h)

    @abstractmethod
    def content(self, frame: Frame, column: Box, height: float) -> None:
        """Takes its rows from `column`, of which `height` can be seen at once."""
