"""A panel over the screen, which takes all input until it is closed."""

from collections.abc import Callable

import pygame

from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action, button, button_width
from plyground.ui.kit.controls import Control, Scroll
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import CONTROL, GAP, HEADING, MARGIN, PAD

_SHADE = (110, 110, 116)
_CHROME = 2 * MARGIN + HEADING.line + 2 * PAD + CONTROL


class Dialog:
    """As tall as its body, which scrolls if the window is too low for it."""

    width: float = 520

    def __init__(self) -> None:
        self._scroll = Scroll()

    @property
    def title(self) -> str:
        raise NotImplementedError

    def body(self, frame: Frame, column: Box) -> None:
        """Takes the rows that it needs from the top of `column`."""
        raise NotImplementedError

    def actions(self) -> list[Action]:
        """The buttons beside Close."""
        return []

    def draw(self, frame: Frame, close: Callable[[], object]) -> None:
        frame.cover(_SHADE)
        room, content = frame.bounds.inset(PAD), self._scroll.content
        box = room.centred(min(self.width, room.w), min(content + _CHROME, room.h))
        frame.add(Control("", frame.bounds, "outside", focusable=False, activate=close))
        frame.add(Control("", Box(box), "dialog", focusable=False))
        frame.panel(box)
        inside = box.inset(MARGIN)
        frame.text(self.title, inside.take_top(HEADING.line, PAD), HEADING)
        footer = inside.take_bottom(CONTROL, PAD)
        with frame.scrolling(self._scroll, inside, "dialog") as column:
            self.body(frame, column)
        frame.settled &= self._scroll.content == content
        actions = self.actions()
        leads = not any(action.primary for action in actions)
        done = Action(
            _("Close"), close, primary=leads, shortcuts=(pygame.K_ESCAPE,), is_default=leads
        )
        button(frame, footer.take_right(button_width(frame, done) + 4 * GAP, GAP), done)
        for action in actions:
            button(frame, footer.take_right(button_width(frame, action), GAP), action)
