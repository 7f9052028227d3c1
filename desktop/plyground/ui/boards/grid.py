"""The geometry of a board's cells, in pixels."""

from dataclasses import dataclass

import pygame

from plyground.ui.kit import Point


@dataclass(frozen=True)
class Grid:
    """Square cells inside an even border. Cells are whole pixels, so that lines stay sharp."""

    rows: int
    cols: int
    pitch: int
    border: int
    corner: int
    """The radius of the board's corners."""
    left: int = 0
    top: int = 0

    @classmethod
    def fit(cls, room: pygame.Rect, rows: int, cols: int, border: int, corner: int) -> "Grid":
        """The largest grid that is centred in `room`. The border takes up the spare pixels."""
        pitch = max(min((room.w - 2 * border) // cols, (room.h - 2 * border) // rows), 1)
        border = max(min(room.w - pitch * cols, room.h - pitch * rows) // 2, 0)
        left = room.centerx - pitch * cols // 2 - border
        top = room.centery - pitch * rows // 2 - border
        return cls(rows, cols, pitch, border, corner, left, top)

    @property
    def rect(self) -> pygame.Rect:
        return self.field.inflate(2 * self.border, 2 * self.border)

    @property
    def field(self) -> pygame.Rect:
        """The area of the cells, without the border."""
        x, y = self.left + self.border, self.top + self.border
        return pygame.Rect(x, y, self.pitch * self.cols, self.pitch * self.rows)

    @property
    def cells(self) -> range:
        return range(self.rows * self.cols)

    def square(self, cell: int) -> pygame.Rect:
        row, col = divmod(cell, self.cols)
        x, y = self.left + self.border + col * self.pitch, self.top + self.border + row * self.pitch
        return pygame.Rect(x, y, self.pitch, self.pitch)

    def centre(self, cell: int) -> Point:
        row, col = divmod(cell, self.cols)
        x, y = self.left + self.border, self.top + self.border
        return x + (col + 0.5) * self.pitch, y + (row + 0.5) * self.pitch

    def cell_at(self, point: Point) -> int | None:
        col = (point[0] - self.left - self.border) // self.pitch
        row = (point[1] - self.top - self.border) // self.pitch
        inside = 0 <= row < self.rows and 0 <= col < self.cols
        return int(row * self.cols + col) if inside else None
