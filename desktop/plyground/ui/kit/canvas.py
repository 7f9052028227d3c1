"""Drawing in points, a unit that does not depend on the window's size or pixel density."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import floor
from typing import Literal, TypeAlias

import pygame

from plyground.ui.kit import fonts, sprites
from plyground.ui.kit.layout import Box, Point
from plyground.ui.kit.theme import BODY, CORNER, ICON, PAD, PANEL_CORNER, Colour, Style, Theme
from plyground.ui.platform.display_list import DisplayList

Align: TypeAlias = Literal["left", "centre", "right"]


@dataclass(eq=False)
class Canvas:
    """A transparent drawing area, whose calls are recorded in a display list."""

    size: tuple[int, int]
    scale: float
    """Pixels per point."""
    theme: Theme

    def __post_init__(self) -> None:
        self.display_list = DisplayList(self.size)
        self.texts: list[str] = []
        """Every string that was drawn, so that tests can read the window."""
        self.cut_short: list[str] = []

    @property
    def bounds(self) -> Box:
        return self.points(pygame.Rect((0, 0), self.size))

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def pixels(self, box: Box) -> pygame.Rect:
        """Halves go up, since rounding both edges to even could make a thin box vanish."""
        scale = self.scale
        x, y = floor(box.x * scale + 0.5), floor(box.y * scale + 0.5)
        right, bottom = floor(box.right * scale + 0.5), floor(box.bottom * scale + 0.5)
        return pygame.Rect(x, y, right - x, bottom - y)

    def points(self, rect: pygame.Rect) -> Box:
        return Box([length / self.scale for length in rect])

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        outer = self.display_list.get_clip()
        self.display_list.set_clip(outer.clip(self.pixels(box)))
        try:
            yield
        finally:
            self.display_list.set_clip(outer)

    def fill(self, box: Box, colour: Colour, corner: float = CORNER) -> None:
        sprites.rounded(self.display_list, self.pixels(box), colour, self.px(corner))

    def outline(self, box: Box, colour: Colour, corner: float = CORNER, width: float = 2) -> None:
        thickness = max(self.px(width), 1)
        sprites.rounded(self.display_list, self.pixels(box), colour, self.px(corner), thickness)

    def panel(self, box: Box) -> Box:
        """Draws a panel, and returns the room inside its padding."""
        self.fill(box, self.theme.panel, PANEL_CORNER)
        return box.inset(PAD)

    def put(self, sprite: pygame.Surface, centre: Point) -> None:
        sprites.put(self.display_list, sprite, (centre[0] * self.scale, centre[1] * self.scale))

    def icon(self, name: str, centre: Point, colour: Colour, size: float = ICON) -> None:
        self.put(sprites.icon(name, self.px(size), colour), centre)

    def disc(self, centre: Point, size: float, colour: Colour) -> None:
        self.put(sprites.disc(self.px(size), colour), centre)

    def width(self, text: str, style: Style = BODY) -> float:
        return (fonts.width(text, self.px(style.size), style.bold) + 1) / self.scale

    def text(
        self,
        text: str,
        box: Box,
        style: Style = BODY,
        colour: Colour | None = None,
        align: Align = "left",
    ) -> None:
        """Draws one line, centred vertically. It is shrunk or elided if it is too wide."""
        rect = self.pixels(box)
        shown, size = fonts.fit(text, self.px(style.size), style.bold, rect.w)
        self.texts.append(text)
        if shown != text:
            self.cut_short.append(text)
        sprite = fonts.render(shown, size, style.bold, colour or self.theme.text)
        slack = rect.w - sprite.width
        x = rect.x + {"left": 0, "centre": slack // 2, "right": slack}[align]
        self.display_list.blit(sprite, (x, rect.centery - sprite.height // 2))

    def text_parts(self, text: str, box: Box, style: Style, colour: Colour | None = None) -> None:
        """Draws a line of parts joined by " · ", dropping the last ones until it fits."""
        while self.width(text, style) > box.w and " · " in text:
            text = text.rpartition(" · ")[0]
        self.text(text, box, style, colour)

    def lines(self, text: str, width: float, style: Style = BODY) -> tuple[str, ...]:
        return fonts.wrap(text, self.px(style.size), style.bold, self.px(width) - 1)

    def paragraph(
        self, text: str, column: Box, style: Style = BODY, colour: Colour | None = None
    ) -> None:
        """Draws wrapped text, taking its lines from the top of `column`."""
        height = self.bounds.h
        for line in self.lines(text, column.w, style):
            row = column.take_top(style.line)
            if -style.line < row.y < height:
                self.text(line, row, style, colour)
