"""Modal dialogs."""

from collections.abc import Callable
from functools import cached_property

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
    """A panel that takes all input until it is closed. Its body scrolls if it is too tall."""

    title: str
    """The heading, marked with `N_`. It is translated when drawn, to follow the language."""
    width: float = 520

    @cached_property
    def _scroll(self) -> Scroll:
        return Scroll()

    def body(self, frame: Frame, column: Box) -> None:
        """Draws the content, taking its rows from the top of `column`."""
        raise NotImplementedError

    def actions(self) -> list[Action]:
        """The buttons beside Close."""
        return []

    def draw(self, frame: Frame, close: Callable[[], object]) -> None:
        frame.begin_modal(close, _SHADE)
        room, content = frame.bounds.inset(PAD), self._scroll.content
        box = room.centred(min(self.width, room.w), min(content + _CHROME, room.h))
        frame.add(Control("", Box(box), "dialog", focusable=False))
        frame.panel(box)
        inside = box.inset(MARGIN)
        frame.text(_(self.title), inside.take_top(HEADING.line, PAD), HEADING)
        footer = inside.take_bottom(CONTROL, PAD)
        with frame.scrolling(self._scroll, inside, "dialog") as column:
            self.body(frame, column)
        frame.settled &= self._scroll.content == content
        actions = self.actions()
        is_main = not any(action.primary for action in actions)
        done = Action(
            _("Close"), close, primary=is_main, shortcuts=(pygame.K_ESCAPE,), is_default=is_main
        )
        button(frame, footer.take_right(button_width(frame, done) + 4 * GAP, GAP), done)
        for action in actions:
            button(frame, footer.take_right(button_width(frame, action), GAP), action)
