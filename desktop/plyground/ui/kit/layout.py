"""Rectangles that are cut into rows, columns and grids."""

from collections.abc import Sequence
from typing import TypeAlias

import pygame

from plyground.ui.kit.theme import GAP

Point: TypeAlias = tuple[float, float]


class Box(pygame.FRect):
    """A rectangle in points. Each `take_` method cuts off and returns a strip, plus a gap."""

    def take_top(self, height: float, gap: float = 0) -> "Box":
        strip = Box(self.x, self.y, self.w, height)
        self.y += height + gap
        self.h -= height + gap
        return strip

    def take_bottom(self, height: float, gap: float = 0) -> "Box":
        strip = Box(self.x, self.bottom - height, self.w, height)
        self.h -= height + gap
        return strip

    def take_left(self, width: float, gap: float = 0) -> "Box":
        strip = Box(self.x, self.y, width, self.h)
        self.x += width + gap
        self.w -= width + gap
        return strip

    def take_right(self, width: float, gap: float = 0) -> "Box":
        strip = Box(self.right - width, self.y, width, self.h)
        self.w -= width + gap
        return strip

    def inset(self, x: float, y: float | None = None) -> "Box":
        y = x if y is None else y
        return Box(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)

    def centred(self, width: float, height: float) -> "Box":
        return Box(self.centerx - width / 2, self.centery - height / 2, width, height)

    def columns(self, weights: int | Sequence[float], gap: float = GAP) -> list["Box"]:
        shares = [1.0] * weights if isinstance(weights, int) else weights
        unit = (self.w - gap * (len(shares) - 1)) / sum(shares)
        rest = Box(self)
        return [rest.take_left(unit * share, gap) for share in shares]

    def rows(self, count: int, gap: float = GAP) -> list["Box"]:
        height = (self.h - gap * (count - 1)) / count
        rest = Box(self)
        return [rest.take_top(height, gap) for _ in range(count)]

    def grid(self, rows: int, columns: int, gap: float = GAP) -> list["Box"]:
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]
