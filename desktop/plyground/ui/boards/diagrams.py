"""Pictures of a game for files: a numbered diagram as PNG or SVG, and an animated GIF."""

import base64
import io
from collections.abc import Mapping
from html import escape
from typing import NamedTuple, TypeAlias

import pygame

from plyground.errors import RecordError
from plyground.games import Cell, Position, Side
from plyground.records import steps
from plyground.records.tree import GameTree
from plyground.ui import words
from plyground.ui.boards import overlay
from plyground.ui.boards.board import PICTURE_POINTS, PICTURE_SCALE, Marks, board_picture
from plyground.ui.boards.painter import Painter, piece_definitions
from plyground.ui.kit import Box, sprites
from plyground.ui.kit.canvas import Canvas
from plyground.ui.kit.theme import BODY, GAP, PAD, THEMES, hex_code

Numbers: TypeAlias = Mapping[int, tuple[int, Side]]
THEME = THEMES["light"]
MAX_MOVES = 1000
GIF_SCALE = 0.9
MOVE_MILLISECONDS, END_MILLISECONDS = 700, 3000


class Diagram(NamedTuple):
    """A game as books print it: each cell has the first move that was played on it."""

    start: Position
    numbers: Numbers
    footnotes: list[str]
    """The other moves, as "45=12" for one that is played where 12 is."""


def move_numbers(tree: GameTree) -> Numbers:
    """The number of the move that put each piece on the board, up to the cursor."""
    numbers: dict[int, tuple[int, Side]] = {}
    for node in tree.line[: tree.cursor + 1]:
        for step in node.steps:
            numbers.pop(step & steps.CELL, None)
        if node.side and node.move is not None:
            numbers[node.move] = node.number, node.side
    return on_pieces(numbers, tree.position)


def on_pieces(numbers: Numbers, position: Position) -> Numbers:
    """The numbers whose cells are not empty, each with the side that has its piece now."""
    cells, sides = position.cells() + bytes(1), {Cell.of(side): side for side in Side}
    kept = ((cell, *each) for cell, each in numbers.items() if cells[cell])
    return {cell: (number, sides.get(Cell(cells[cell]), side)) for cell, number, side in kept}


def picture_file(tree: GameTree, suffix: str) -> bytes:
    """The line up to the cursor, which is moved, as a `.png`, `.svg` or `.gif`."""
    if tree.node.number > MAX_MOVES:
        raise RecordError("a picture can show at most {most} moves", most=MAX_MOVES)
    if suffix == ".gif":
        return _animation(tree)
    return (_svg if suffix == ".svg" else _png)(diagram_of(tree))


def diagram_of(tree: GameTree) -> Diagram:
    """The moves up to the cursor, from the last set-up before it."""
    line = tree.line[: tree.cursor + 1]
    is_set_up = [any(s >= steps.SET_UP and not steps.says_turn(s) for s in n.steps) for n in line]
    tree.seek(first := max(index for index, it_is in enumerate(is_set_up) if it_is or not index))
    start, numbers, footnotes = tree.position.copy(), dict[int, tuple[int, Side]](), []
    for node in line[first + 1 :]:
        if (move := node.move) is None or node.side is None:
            continue
        if move in numbers:
            footnotes.append(f"{node.number}={numbers[move][0]}")
        elif move == start.pass_move or start.cells()[move]:
            footnotes.append(f"{node.number}={words.move_name(start, move)}")
        else:
            numbers[move] = node.number, node.side
    return Diagram(start, numbers, footnotes)


def _page(diagram: Diagram) -> tuple[Painter, list[tuple[str, Box]]]:
    """A canvas with the empty board, and the lines of footnotes with their places."""
    start, scale = diagram.start, PICTURE_SCALE
    lines = Canvas((1, 1), scale, THEME).lines(",  ".join(diagram.footnotes), PICTURE_POINTS)
    height = PICTURE_POINTS * min(start.rows / start.cols * 1.1, 1)
    size = PICTURE_POINTS + 2 * PAD, height + 2 * PAD + (len(lines) * BODY.line + GAP) * bool(lines)
    canvas = Canvas((round(size[0] * scale), round(size[1] * scale)), scale, THEME)
    page = canvas.bounds.inset(PAD)
    painter = Painter(canvas, page.take_top(height, GAP), start, labelled=True)
    return painter, [(line, page.take_top(BODY.line)) for line in lines]


def _painted(canvas: Canvas) -> bytes:
    surface = pygame.Surface(canvas.size, depth=32)
    surface.fill(THEME.panel)
    canvas.display_list.paint(surface)
    return sprites.png(surface)


def _png(diagram: Diagram) -> bytes:
    painter, footnotes = _page(diagram)
    painter.pieces(diagram.start.cells())
    overlay.draw_numbers(painter, diagram.numbers, as_pieces=True)
    for line, box in footnotes:
        painter.canvas.text(line, box)
    return _painted(painter.canvas)


def _svg(diagram: Diagram) -> bytes:
    """The pieces and the text are shapes, on a picture of the empty board."""
    painter, footnotes = _page(diagram)
    canvas, grid, view = painter.canvas, painter.grid, painter.view
    size = 'width="{}" height="{}"'.format(*canvas.size)
    board = base64.b64encode(_painted(canvas)).decode()

    def piece(content: Cell, cell: int) -> str:
        return '<use xlink:href="#{}" x="{}" y="{}"/>'.format(
            content.name, *grid.square(cell).topleft
        )

    def text(words: str, x: float, y: float, size: float, style: str) -> str:
        place = f'x="{x:.1f}" y="{y + size * 0.36:.1f}" font-size="{size:.1f}"'
        return f"<text {place} {style}>{escape(words)}</text>"

    parts = [piece(Cell(each), cell) for cell, each in enumerate(diagram.start.cells()) if each]
    for cell, (number, side) in diagram.numbers.items():
        (x, y), fill = grid.centre(cell), hex_code(view.colours[side is Side.SECOND])
        disc = f'<circle cx="{x}" cy="{y}" r="{grid.pitch * 0.4}" fill="{fill}"/>'
        ink = hex_code(overlay.number_ink(painter, side))
        style = f'text-anchor="middle" font-weight="600" fill="{ink}"'
        figure = text(str(number), x, y, grid.pitch * overlay.number_size(number), style)
        parts += [piece(Cell.of(side), cell) if view.has_stones else disc, figure]
    for line, box in footnotes:
        style = f'fill="{hex_code(THEME.text)}"'
        parts.append(text(line, *canvas.pixels(box).midleft, canvas.px(BODY.size - 1), style))
    head = (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' {size} viewBox="0 0 {canvas.size[0]} {canvas.size[1]}" stroke-linecap="round"'
        f' font-family="Pretendard JP, sans-serif"><defs>{piece_definitions(painter)}</defs>\n'
        f'<image {size} xlink:href="data:image/png;base64,{board}"/>'
    )
    return "\n".join((head, *parts, "</svg>\n")).encode()


def _animation(tree: GameTree) -> bytes:
    from PIL import Image

    def drawn(cursor: int) -> Image.Image:
        tree.seek(cursor)
        picture = board_picture(tree.position, Marks(), GIF_SCALE)
        return Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB"))

    last = tree.cursor
    cursors = [index for index, node in enumerate(tree.line[: last + 1]) if node.steps or not index]
    samples = [drawn(cursor) for cursor in (0, last // 2, max(last - 1, 0), last)]
    sheet = Image.new("RGB", (samples[0].width, len(samples) * samples[0].height))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * sample.height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=0)
    first, *rest = (drawn(c).quantize(palette=palette, dither=Image.Dither.NONE) for c in cursors)
    durations = [MOVE_MILLISECONDS] * len(rest) + [END_MILLISECONDS]
    options = {"append_images": rest, "duration": durations if rest else END_MILLISECONDS}
    first.save(file := io.BytesIO(), "GIF", save_all=True, loop=0, optimize=False, **options)
    return file.getvalue()
