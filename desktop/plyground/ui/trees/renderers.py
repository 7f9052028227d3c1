"""The two renderers of a tree: on a surface, and as SVG. Lengths are in points."""

import base64
import math
from collections.abc import Callable, Sequence
from html import escape
from typing import Protocol

import pygame

from plyground.games import Cell, Position
from plyground.ui.boards.painter import Painter, move_outline, piece_definitions, thumbnail
from plyground.ui.kit import Box, Point, fonts, sprites
from plyground.ui.kit.cache import cached
from plyground.ui.kit.canvas import Canvas
from plyground.ui.kit.theme import THEMES, Colour, Style, hex_code

FAINT_OPACITY = 0.38
DASH = 5
SVG_BOARD = 256
"""The size in pixels of the empty board's image, which an SVG file holds once."""


class Renderer(Protocol):
    def line(self, a: Point, b: Point, colour: Colour, width: float, dashed: bool) -> None: ...
    def polygon(self, corners: Sequence[Point], colour: Colour) -> None: ...
    def box(self, box: Box, colour: Colour, corner: float) -> None: ...
    def triangle(self, box: Box, colour: Colour, is_up: bool) -> None: ...
    def text(self, text: str, centre: Point, style: Style, colour: Colour) -> None: ...
    def icon(self, name: str, box: Box, colour: Colour) -> None: ...
    def board(self, box: Box, position: Position, move: int | None, is_faint: bool) -> None:
        """Draws a position in the middle of the square `box`."""


class SurfaceRenderer:
    def __init__(self, surface: pygame.Surface, scale: float) -> None:
        self._surface, self._scale = surface, scale

    def line(self, a: Point, b: Point, colour: Colour, width: float, dashed: bool) -> None:
        scale = self._scale
        (x, y), dx, dy = (a[0] * scale, a[1] * scale), (b[0] - a[0]) * scale, (b[1] - a[1]) * scale
        parts = int(math.dist(a, b) / DASH) | 1 if dashed else 1
        for part in range(0, parts, 2):
            start = x + dx * part / parts, y + dy * part / parts
            end = start[0] + dx / parts, start[1] + dy / parts
            pygame.draw.aaline(self._surface, colour, start, end, max(round(width * scale), 1))

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        scale = self._scale
        pygame.draw.polygon(self._surface, colour, [(x * scale, y * scale) for x, y in corners])

    def box(self, box: Box, colour: Colour, corner: float) -> None:
        rect = self._pixels(box)
        if corner:
            self._surface.blit(_rounded(rect.size, colour, round(corner * self._scale)), rect)
        else:
            self._surface.fill(colour, rect.clip(self._surface.get_rect()))

    def triangle(self, box: Box, colour: Colour, is_up: bool) -> None:
        rect = self._pixels(box)
        shape = _triangle(Box(0, 0, rect.w, rect.h), colour, is_up)
        self._surface.blit(sprites.svg(shape, rect.w, rect.h), rect)

    def text(self, text: str, centre: Point, style: Style, colour: Colour) -> None:
        self._put(fonts.render(text, round(style.size * self._scale), style.bold, colour), centre)

    def icon(self, name: str, box: Box, colour: Colour) -> None:
        self._put(sprites.icon(name, round(box.w * self._scale), colour), box.center)

    def board(self, box: Box, position: Position, move: int | None, is_faint: bool) -> None:
        look = position.spec, position.cells(), round(box.w * self._scale), move
        self._put(_faint(*look) if is_faint else thumbnail(*look), box.center)

    def _put(self, sprite: pygame.Surface, centre: Point) -> None:
        sprites.put(self._surface, sprite, (centre[0] * self._scale, centre[1] * self._scale))

    def _pixels(self, box: Box) -> pygame.Rect:
        return pygame.Rect([round(length * self._scale) for length in box])


@cached
def _rounded(size: tuple[int, int], colour: Colour, corner: int) -> pygame.Surface:
    sprite = pygame.Surface(size, pygame.SRCALPHA)
    sprites.rounded(sprite, sprite.get_rect(), colour, corner)
    return sprite


@cached
def _faint(spec: str, cells: bytes, size: int, move: int | None) -> pygame.Surface:
    return sprites.faded(thumbnail(spec, cells, size, move), FAINT_OPACITY)


def _triangle(box: Box, colour: Colour, is_up: bool) -> str:
    tip, base = (box.top, box.bottom) if is_up else (box.bottom, box.top)
    path = f"M{box.centerx:.1f} {tip:.1f}L{box.right:.1f} {base:.1f}H{box.left:.1f}Z"
    return f'<path d="{path}" fill="{hex_code(colour)}"/>'


class SvgRenderer:
    def __init__(self) -> None:
        self._parts: list[str] = []
        self._board: Painter | None = None

    def document(self, width: float, height: float, background: Colour) -> str:
        size = f'width="{width:.0f}" height="{height:.0f}"'
        head = (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
            f' {size} viewBox="0 0 {width:.0f} {height:.0f}" text-anchor="middle" font-family='
            '"Pretendard JP, sans-serif" stroke-linecap="round" stroke-linejoin="round">\n'
            f'<defs>{self._definitions()}</defs><rect {size} fill="{hex_code(background)}"/>'
        )
        return "\n".join((head, *self._parts, "</svg>\n"))

    def line(self, a: Point, b: Point, colour: Colour, width: float, dashed: bool) -> None:
        paint = f'stroke="{hex_code(colour)}" stroke-width="{width}"'
        paint += f' stroke-dasharray="{DASH}"' * dashed
        self._parts.append(f'<path d="M{a[0]:.1f} {a[1]:.1f}L{b[0]:.1f} {b[1]:.1f}" {paint}/>')

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
        self._parts.append(f'<polygon points="{points}" fill="{hex_code(colour)}"/>')

    def box(self, box: Box, colour: Colour, corner: float) -> None:
        place = f'x="{box.x:.1f}" y="{box.y:.1f}" width="{box.w:.1f}" height="{box.h:.1f}"'
        self._parts.append(f'<rect {place} rx="{corner}" fill="{hex_code(colour)}"/>')

    def triangle(self, box: Box, colour: Colour, is_up: bool) -> None:
        self._parts.append(_triangle(box, colour, is_up))

    def text(self, text: str, centre: Point, style: Style, colour: Colour) -> None:
        place = f'x="{centre[0]:.1f}" y="{centre[1] + style.size * 0.36:.1f}"'
        paint = f'font-size="{style.size}" fill="{hex_code(colour)}"'
        paint += ' font-weight="600"' * style.bold
        self._parts.append(f"<text {place} {paint}>{escape(text)}</text>")

    def icon(self, name: str, box: Box, colour: Colour) -> None:
        self._parts.append(f"<g {_transform(box, 24)}>{sprites.icon_shapes(name, colour)}</g>")

    def board(self, box: Box, position: Position, move: int | None, is_faint: bool) -> None:
        if self._board is None:
            canvas = Canvas((SVG_BOARD, SVG_BOARD), 2, THEMES["light"])
            self._board = Painter(canvas, canvas.bounds, position, labelled=False)
        marks = [(Cell(each).name, cell) for cell, each in enumerate(position.cells()) if each]
        marks += [("MOVE", move)] if move is not None else []
        grid = self._board.grid
        uses = "".join(
            '<use xlink:href="#{}" x="{}" y="{}"/>'.format(name, *grid.square(cell).topleft)
            for name, cell in marks
        )
        place = _transform(box, SVG_BOARD) + f' opacity="{FAINT_OPACITY}"' * is_faint
        self._parts.append(f'<g {place}><use xlink:href="#BOARD"/>{uses}</g>')

    def _definitions(self) -> str:
        if (painter := self._board) is None:
            return ""
        empty = pygame.Surface((SVG_BOARD, SVG_BOARD), pygame.SRCALPHA)
        painter.canvas.display_list.paint(empty)
        data = "data:image/png;base64," + base64.b64encode(sprites.png(empty)).decode()
        board = f'<image id="BOARD" width="{SVG_BOARD}" height="{SVG_BOARD}" xlink:href="{data}"/>'
        return board + piece_definitions(painter, MOVE=move_outline(painter.position))


def _transform(box: Box, side: float) -> str:
    return f'transform="translate({box.x:.1f} {box.y:.1f}) scale({box.w / side:.4f})"'


def draw_into(frame: Canvas, box: Box, draw: Callable[[Renderer], object]) -> None:
    """Shows a drawing in a box of a panel."""
    rect = frame.pixels(box)
    surface = pygame.Surface((max(rect.w, 1), max(rect.h, 1)), depth=32)
    surface.fill(frame.theme.panel)
    draw(SurfaceRenderer(surface, frame.scale))
    frame.display_list.blit(surface, rect.topleft)
