"""A toast: a message that shows for a few seconds."""

import math

from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import GAP, ICON, PAD, SMALL_STRONG, mix

SECONDS = 3.5


class Toast:
    def __init__(self) -> None:
        self._text, self._is_warning, self._until = "", False, -math.inf

    def show(self, text: str, now: float, is_warning: bool = False, lasts: bool = False) -> None:
        """Shows `text`. If it `lasts`, it stays until it is hidden or replaced."""
        self._text, self._is_warning = text, is_warning
        self._until = math.inf if lasts else now + SECONDS

    def hide(self) -> None:
        self._until = -math.inf

    def draw(self, frame: Frame, room: Box, is_centred: bool = False) -> bool:
        """Draws the toast in `room`, and returns whether there was one."""
        if frame.now >= self._until:
            return False
        frame.redraw_in(self._until - frame.now)
        theme, padding = frame.theme, ICON + GAP + 2 * PAD
        lines = frame.lines(self._text, room.w - padding, SMALL_STRONG)
        width = max(frame.width(line, SMALL_STRONG) for line in lines) + padding
        box = room.centred(width, len(lines) * SMALL_STRONG.line + PAD)
        box.x = box.x if is_centred else room.x
        colour = theme.danger if self._is_warning else theme.accent
        frame.fill(box, mix(theme.panel, colour, 0.22))
        inside = box.inset(PAD, PAD / 2)
        icon = "triangle-alert" if self._is_warning else "info"
        frame.icon(icon, inside.take_left(ICON, GAP).center, colour)
        for line in lines:
            frame.text(line, inside.take_top(SMALL_STRONG.line), SMALL_STRONG)
        return True
