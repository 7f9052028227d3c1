"""The wooden board of Go and Gomoku, and the marks on it."""

import functools
import random

import pygame

from plyground.games import Cell, Position, Side
from plyground.ui.boards.grid import Grid
from plyground.ui.kit import sprites
from plyground.ui.kit.theme import mix, rgb

WOOD, DARK_WOOD, LINE = rgb("#EBC078"), rgb("#DBA855"), rgb("#5E3F16")
GRAIN_LINES = 150
CURSOR = rgb("#0B5FA5")
CROSS = '<path d="M36 36L64 64M64 36L36 64" stroke="#A3261F" stroke-width="6"/>'


def star_points(size: int) -> list[int]:
    if size < 7:
        return [size * size // 2] if size % 2 else []
    near = 3 if size >= 13 else 2
    corners, middle = [near, size - 1 - near], [size // 2] if size % 2 else []
    lines = corners + middle if size >= 15 else corners
    return [row * size + col for row in lines for col in lines] + [m * size + m for m in middle]


def paint(surface: pygame.Surface, grid: Grid, stars: list[int]) -> None:
    surface.blit(pygame.transform.smoothscale(_wood(), surface.size))
    width = max(round(min(grid.pitch / 48, surface.width / 700)), 1)
    # A line's width and the pitch must be both odd or both even for it to lie in the middle.
    first = grid.border + (grid.pitch - width) // 2
    length = grid.pitch * (grid.rows - 1) + width
    colour = LINE if grid.pitch >= 30 else mix(LINE, WOOD, 0.25)
    for line in range(grid.rows):
        surface.fill(colour, (first, first + line * grid.pitch, length, width))
        surface.fill(colour, (first + line * grid.pitch, first, width, length))
    if grid.pitch >= 30:
        edge = pygame.Rect(first, first, length, length).inflate(2, 2)
        pygame.draw.rect(surface, colour, edge, 1)
    star = sprites.disc(width + 2 * max(round(grid.pitch * 0.065), 1), colour)
    for point in stars:
        row, col = divmod(point, grid.rows)
        middle = first + width / 2
        sprites.put(surface, star, (middle + col * grid.pitch, middle + row * grid.pitch))


def last_mark(side: Side) -> str:
    colour = "#F4F4F0" if side is Side.FIRST else "#1B1D22"
    return f'<circle cx="50" cy="50" r="21" fill="none" stroke="{colour}" stroke-width="5.5"/>'


def illegal_points(position: Position) -> list[int]:
    """The empty points that are illegal. They are the ones to mark, as nearly all are legal."""
    legal, cells = set(position.legal_moves()), enumerate(position.cells())
    return [cell for cell, content in cells if content == Cell.EMPTY and cell not in legal]


@functools.cache
def _wood() -> pygame.Surface:
    """A small texture of straight wood grain, to be stretched over the board."""
    rng, rows = random.Random(7), 3
    strip = pygame.Surface((GRAIN_LINES, rows), depth=32)
    for x in range(GRAIN_LINES):
        for y in range(rows):
            base = mix(WOOD, DARK_WOOD, (x / GRAIN_LINES + y / (rows - 1)) / 2)
            strip.set_at((x, y), mix(base, LINE, 0.045 * rng.random() ** 2))
    return strip
