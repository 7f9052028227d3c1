"""Draws any game's board, its pieces, their animation and the marks on them."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

import pygame

from plyground.games import Cell, Position, Side, new_game
from plyground.games.scoring import Count, Estimate
from plyground.ui.boards import view_for
from plyground.ui.boards.grid import Grid
from plyground.ui.boards.view import BoardView
from plyground.ui.kit import Box, Point, fonts, sprites
from plyground.ui.kit.cache import cached
from plyground.ui.kit.canvas import Canvas
from plyground.ui.kit.theme import CORNER, SMALL, THEMES, Colour, hex_code

BORDER = 0.04
"""The width of the border, as a share of the board's size."""
LABEL_BORDER = 22
"""The width of a border that holds coordinates, in points."""
THUMBNAIL_POINTS = 128
"""The size in points at which a thumbnail is laid out, whatever its size in pixels."""
SUPERSAMPLE_BELOW = 8
"""The pixels per cell below which a thumbnail is drawn at twice its size and scaled down."""
RIPPLE = 0.4
"""The share of an animation by which the farthest cell starts after the nearest."""
WINNING_LINE = "#2A303C"
MOVE_FRAME = "#E5394B"
DEAD_OPACITY = 0.45
TERRITORY = {Cell.FIRST: ("#15171B", "#15171B"), Cell.SECOND: ("#FFFFFF", "#6B6250")}
"""The fill and outline colours of each side's territory marks."""
OWNERSHIP_SIZES = ((0.85, 30), (0.65, 25), (0.45, 19), (0.2, 12))
"""For each minimum ownership, the side of its square, in hundredths of a cell."""
GHOST_OPACITY = 0.6
LIGHT_INK, DARK_INK = (255, 255, 255), (21, 23, 27)
LABEL_TAG = '<rect x="15" y="15" width="70" height="70" rx="16" fill="#0B5FA5"/>'
FORBIDDEN_TAG = '<rect x="12" y="24" width="76" height="52" rx="14" fill="#A3261F"/>'
OWNERS = {"TB": Cell.FIRST, "TW": Cell.SECOND}
SHAPES = {
    "CR": 'circle cx="50" cy="50" r="25"',
    "MA": 'path d="M31 31L69 69M69 31L31 69"',
    "SQ": 'path d="M29 29H71V71H29Z"',
    "TR": 'path d="M50 22L75 66H25Z"',
}


class Painter:
    """Paints one board in one frame. Making one paints the empty board."""

    def __init__(self, canvas: Canvas, box: Box, position: Position, labelled: bool) -> None:
        self.canvas, self.position, self.view = canvas, position, view_for(position.spec)
        room = canvas.pixels(box)
        border = max(round(min(room.size) * BORDER), canvas.px(LABEL_BORDER) if labelled else 0)
        self.grid = Grid.fit(room, position.rows, position.cols, border, canvas.px(CORNER))
        letter_size = canvas.px(SMALL.size) if labelled else 0
        at_origin = replace(self.grid, left=0, top=0)
        board = _empty_board(position.spec, at_origin, letter_size)
        # Only the rows of its round corners need blending, which is slower than copying.
        (x, y), edge = self.grid.rect.topleft, min(self.grid.corner, board.height // 2)
        for top in (0, board.height - edge):
            canvas.display_list.blit(board, (x, y + top), (0, top, board.width, edge))
        canvas.display_list.blit(_opaque_rows(board, edge), (x, y + edge))

    def mark(self, shapes: str, cells: Iterable[int], opacity: float = 1) -> None:
        sprite = sprites.emblem(shapes, self.grid.pitch)
        pitch, cols, blit = self.grid.pitch, self.grid.cols, self.canvas.display_list.blit
        x, y = sprite.get_rect(center=self.grid.square(0).center).topleft
        left, top = (visible := _without_margin(sprite)).get_offset()
        if opacity < 1:
            visible = sprites.faded(visible, opacity)
        for cell in cells:
            blit(visible, (x + left + cell % cols * pitch, y + top + cell // cols * pitch))

    def put(self, sprite: pygame.Surface, centre: Point) -> None:
        sprites.put(self.canvas.display_list, sprite, centre)

    def light_up(self, cells: Iterable[int]) -> None:
        if squares := [self.grid.square(cell) for cell in cells]:
            area, code = squares[0].unionall(squares[1:]), hex_code(self.view.cursor_colour)
            paint = f'fill="{code}" fill-opacity="0.2" stroke="{code}" stroke-width="3"'
            shape = (
                f'<rect x="2" y="2" width="{area.w - 4}" height="{area.h - 4}" rx="10" {paint}/>'
            )
            self.canvas.display_list.blit(sprites.svg(shape, area.w, area.h), area.topleft)

    def last_move(self, cell: int, content: Cell) -> None:
        if content in (Cell.FIRST, Cell.SECOND):
            side = Side.FIRST if content is Cell.FIRST else Side.SECOND
            self.mark(self.view.last_mark(side), [cell])

    def pieces(self, cells: bytes, leaving_out: Iterable[int] = ()) -> None:
        shown = bytearray(cells)
        for cell in leaving_out:
            shown[cell] = Cell.EMPTY
        for content in (Cell.BLOCKED, Cell.FIRST, Cell.SECOND):
            if content in shown:
                self.mark(self.view.piece(content), _cells_of(shown, content))

    def transition(self, before: bytes, after: bytes, origin: int | None, progress: float) -> None:
        """Draws the pieces part of the way from `before` to `after`, rippling from `origin`."""
        changed = [cell for cell in self.grid.cells if before[cell] != after[cell]]
        self.pieces(after, leaving_out=changed)
        slides = _sliding_pieces(before, after)
        centre = self.grid.centre
        distances = {
            cell: math.dist(centre(cell), centre(origin)) if origin is not None else 0
            for cell in changed
        }
        farthest = max(distances.values(), default=0)
        ripple = RIPPLE if farthest else 0
        for cell in changed:
            old, new = (Cell.EMPTY if c[cell] in slides else Cell(c[cell]) for c in (before, after))
            delay = ripple * distances[cell] / (farthest or 1)
            self._change(cell, old, new, max(0, min((progress - delay) / (1 - ripple), 1)))
        for content in slides:
            start, end = (pygame.Vector2(centre(c.index(content))) for c in (before, after))
            x, y = start.lerp(end, _ease(progress))
            self._piece(content, (x, y))

    def count(self, count: Count) -> None:
        """Draws a scored position: dead pieces are faint, and territory has squares."""
        cells = self.position.cells()
        self.pieces(cells, leaving_out=count.dead)
        for content in TERRITORY:
            dead = [cell for cell in count.dead if cells[cell] == content]
            self.mark(self.view.piece(content), dead, DEAD_OPACITY)
        for content in TERRITORY:
            self.mark(_territory_mark(content), _cells_of(count.territory, content))

    def estimate(self, estimate: Estimate) -> None:
        """Draws a square on each empty point with a likely owner, and each piece likely to die."""
        for cell, content in enumerate(self.position.cells()):
            share = estimate.ownership[cell]
            owner = Cell.FIRST if share > 0 else Cell.SECOND
            side = next((side for minimum, side in OWNERSHIP_SIZES if abs(share) >= minimum), None)
            if side and content != owner:
                self.mark(_territory_mark(owner, side), [cell])

    def annotations(
        self,
        shapes: Mapping[int, str],
        labels: Mapping[int, str],
        ghosts: Mapping[int, Side],
        dead: Iterable[int] = (),
    ) -> None:
        """Draws a record's markup. A label on a `dead` piece needs a tag, as the piece is faint."""
        cells = bytearray(self.position.cells()) if shapes or labels else bytearray()
        for cell in labels.keys() & dead:
            cells[cell] = Cell.EMPTY
        for cell, side in ghosts.items():
            self.mark(self.view.piece(Cell.of(side)), [cell], GHOST_OPACITY)
            cells[cell] = Cell.of(side)
        for cell, name in shapes.items():
            if name in OWNERS:
                self.mark(_territory_mark(OWNERS[name]), [cell])
            elif cell not in labels:
                code = hex_code(LIGHT_INK if cells[cell] == Cell.FIRST else DARK_INK)
                self.mark(f'<{SHAPES[name]} fill="none" stroke="{code}" stroke-width="7"/>', [cell])
        for cell, label in labels.items():
            if cells[cell] == Cell.EMPTY:
                self.mark(LABEL_TAG, [cell])
            text, ink = label[:4], DARK_INK if cells[cell] == Cell.SECOND else LIGHT_INK
            size = round(self.grid.pitch * min(0.55, 1.1 / max(len(text), 1)))
            self.put(fonts.render(text, size, True, ink), self.grid.centre(cell))

    def moves(self, side: Side, leaving_out: int | None = None) -> None:
        cells = (cell for cell in self.view.marked_cells(self.position) if cell != leaving_out)
        labels = {cell: self.view.mark_label(self.position, cell) for cell in cells}
        self.mark(self.view.move_mark(side), (cell for cell in labels if not labels[cell]))
        for cell in filter(labels.get, labels):
            self.mark(FORBIDDEN_TAG, [cell])
            text = fonts.render(labels[cell], round(self.grid.pitch * 0.38), True, LIGHT_INK)
            self.put(text, self.grid.centre(cell))

    def winning_line(self, progress: float = 1) -> None:
        cells = self.position.winning_cells()
        if not cells or progress <= 0:
            return
        area = self.grid.square(cells[0]).union(self.grid.square(cells[-1]))
        start, end = (pygame.Vector2(self.grid.centre(cells[i])) - area.topleft for i in (0, -1))
        overshoot = (end - start).normalize() * self.grid.pitch * 0.3
        start, end = start - overshoot, end + overshoot
        end = start.lerp(end, _ease(progress))
        line = (
            f'<path d="M{start.x} {start.y}L{end.x} {end.y}" stroke="{WINNING_LINE}" '
            f'stroke-opacity="0.85" stroke-width="{max(self.grid.pitch * 0.06, 2)}"/>'
        )
        self.canvas.display_list.blit(sprites.svg(line, area.w, area.h), area.topleft)

    def cursor(self, cell: int) -> None:
        corners = "M6 30V6H30M70 6H94V30M94 70V94H70M30 94H6V70"
        self._stroke(f'path d="{corners}"', cell)

    def hint(self, cell: int) -> None:
        self._stroke('circle cx="50" cy="50" r="38"', cell)
        bulb = sprites.icon_shapes("lightbulb", self.view.cursor_colour)
        self.mark(f'<g transform="translate(27.2 27.2) scale(1.9)">{bulb}</g>', [cell])

    def _stroke(self, shape: str, cell: int) -> None:
        width = max(3.5, 300 * self.canvas.scale / self.grid.pitch)
        colour = hex_code(self.view.cursor_colour)
        self.mark(f'<{shape} fill="none" stroke="{colour}" stroke-width="{width:.1f}"/>', [cell])

    def _change(self, cell: int, old: Cell, new: Cell, progress: float) -> None:
        centre, eased = self.grid.centre(cell), _ease(progress)
        if {old, new} == {Cell.FIRST, Cell.SECOND}:
            turned = math.cos(progress * math.pi)
            self._piece(old if turned > 0 else new, centre, squeeze=abs(turned))
            return
        if old is not Cell.EMPTY:
            self._piece(old, centre, size=1 - 0.4 * eased, opacity=1 - eased)
        if new is not Cell.EMPTY:
            # A piece comes down onto the board; a pit opens out of it.
            first_size = 0.3 if new is Cell.BLOCKED else 1.25
            self._piece(new, centre, size=first_size + (1 - first_size) * eased, opacity=eased * 2)

    def _piece(
        self, content: Cell, centre: Point, size: float = 1, squeeze: float = 1, opacity: float = 1
    ) -> None:
        sprite = sprites.emblem(self.view.piece(content), self.grid.pitch)
        if size != 1 or squeeze != 1:
            width, height = sprite.width * size * squeeze, sprite.height * size
            sprite = pygame.transform.smoothscale(sprite, (max(width, 1), max(height, 1)))
        if opacity < 1:
            sprite = sprites.faded(sprite, opacity)
        self.put(sprite, centre)


def picture(canvas: Canvas, box: Box, position: Position, shows_moves: bool = False) -> Painter:
    """Draws a diagram: a board without coordinates or animation. Its painter can add marks."""
    painter = Painter(canvas, box, position, labelled=False)
    painter.pieces(position.cells())
    painter.winning_line()
    if shows_moves and position.to_move is not None:
        painter.moves(position.to_move)
    return painter


@cached
def thumbnail(spec: str, cells: bytes, size: int, marked: int | None = None) -> pygame.Surface:
    position = new_game(spec)
    large = size * 2 if size < SUPERSAMPLE_BELOW * position.cols else size
    canvas = Canvas((large, large), large / THUMBNAIL_POINTS, THEMES["dark"])
    painter = Painter(canvas, canvas.bounds, position, labelled=False)
    painter.pieces(cells)
    if marked is not None:
        painter.mark(move_outline(position), [marked])
    surface = pygame.Surface((large, large), pygame.SRCALPHA)
    canvas.display_list.paint(surface)
    return pygame.transform.smoothscale(surface, (size, size)) if large > size else surface


def move_outline(position: Position) -> str:
    """The outline that marks a move on a small board. It is bolder where there are more cells."""
    width = 5 + max(position.rows, position.cols) * 1.5
    paint = f'fill="none" stroke="{MOVE_FRAME}" stroke-width="{width}"'
    return f'<rect x="4" y="4" width="92" height="92" rx="14" {paint}/>'


def piece_definitions(painter: Painter, **more: str) -> str:
    """SVG groups for a board's pieces, named as in `Cell`, and for `more` shapes of a cell."""
    shapes = {content.name: painter.view.piece(content) for content in painter.view.contents}
    groups = []
    for name, shape in (shapes | more).items():
        # The pieces' gradients have the same names, which one file cannot hold.
        shape = shape.replace('id="', f'id="{name}').replace("url(#", f"url(#{name}")
        groups.append(f'<g id="{name}" transform="scale({painter.grid.pitch / 100})">{shape}</g>')
    return "".join(groups)


def side_token(canvas: Canvas, box: Box, view: BoardView, side: Side) -> None:
    """Draws a side's piece on its own, as wide as `box`."""
    canvas.put(_token(view, side, canvas.px(box.w), canvas.theme.raised), box.center)


@cached
def _token(view: BoardView, side: Side, size: int, background: Colour) -> pygame.Surface:
    # Black on a dark panel, and white on a light one, need something to stand on.
    backing = f'<circle cx="50" cy="50" r="62" fill="{hex_code(background)}"/>'
    return sprites.emblem(backing + view.piece(Cell.of(side)), size)


def _territory_mark(owner: Cell, side: int = 30) -> str:
    fill, edge = TERRITORY[owner]
    paint = f'fill="{fill}" stroke="{edge}" stroke-width="1.5"'
    place = f'x="{50 - side / 2}" y="{50 - side / 2}" width="{side}" height="{side}"'
    return f'<rect {place} rx="{side * 4 / 30}" {paint}/>'


def _ease(progress: float) -> float:
    return 1 - (1 - progress) ** 3


def _cells_of(cells: bytes | bytearray, content: Cell) -> list[int]:
    value = int(content)
    return [cell for cell, found in enumerate(cells) if found == value]


def _sliding_pieces(before: bytes, after: bytes) -> list[Cell]:
    """The sides whose only piece has moved from one cell to another."""
    return [
        content
        for content in (Cell.FIRST, Cell.SECOND)
        if before.count(content) == after.count(content) == 1
        and before.index(content) != after.index(content)
    ]


@cached
def _empty_board(spec: str, grid: Grid, letter_size: int) -> pygame.Surface:
    board = pygame.Surface(grid.rect.size, pygame.SRCALPHA)
    view_for(spec).paint_board(board, grid)
    if letter_size:
        _write_coordinates(board, spec, grid, min(letter_size, round(grid.pitch * 0.6)))
    sprites.round_off(board, grid.corner)
    return board


@cached
def _without_margin(sprite: pygame.Surface) -> pygame.Surface:
    """Blending a transparent margin takes as long as blending the rest."""
    return sprite.subsurface(sprite.get_bounding_rect())


@cached
def _opaque_rows(board: pygame.Surface, edge: int) -> pygame.Surface:
    rows = board.subsurface(0, edge, board.width, board.height - 2 * edge)
    rows.set_alpha(None)
    return rows


def _write_coordinates(board: pygame.Surface, spec: str, grid: Grid, size: int) -> None:
    view, name = view_for(spec), new_game(spec).format_move
    margin = grid.border * 0.55
    letters_at = board.height - margin if view.letters_below else margin
    for col in range(grid.cols):
        letter = fonts.render(re.sub(r"\d", "", name(col)), size, False, view.label_colour)
        sprites.put(board, letter, (grid.centre(col)[0], letters_at))
    for cell in grid.cells[:: grid.cols]:
        number = fonts.render(re.sub(r"\D", "", name(cell)), size, False, view.label_colour)
        sprites.put(board, number, (margin, grid.centre(cell)[1]))
