"""Draws figures on the board's cells: a search's candidates, and the numbers of moves."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from plyground.games import Cell, Position, Side
from plyground.search import SearchResult
from plyground.ui import words
from plyground.ui.boards.painter import DARK_INK, LIGHT_INK, Painter
from plyground.ui.kit import fonts, sprites
from plyground.ui.kit.theme import THEMES, Colour, hex_code, mix

MIN_CANDIDATES, MAX_CANDIDATES = 5, 16
MIN_VISIT_SHARE = 0.02
"""The share of the best move's visits that a candidate needs, beyond the first few."""
MAX_LINE = 12
ROOMY_CELL = 44
"""The cell size, in points, from which a second figure fits under the first."""
MAX_TAG_POINTS = 96
BEST, OTHER = THEMES["dark"].accent, THEMES["dark"].background
COLD, HOT, HEAT_STEPS = (38, 44, 96), (255, 226, 92), 16


class Tag(NamedTuple):
    """The figures on one cell, and the line that is shown in their place while it is pointed at."""

    texts: Sequence[str]
    is_best: bool = False
    line: Sequence[int] = ()
    heat: float | None = None
    """In a map of the board, its place from the coldest colour, 0, to the hottest, 1."""


def tags_of(result: SearchResult, every_move: bool = False) -> dict[int, Tag]:
    """The tags of a search's candidates: all of them, or those that it has taken seriously."""
    has_visits, tags = result.depth is None, {}
    for rank, each in enumerate(result.candidates[: None if every_move else MAX_CANDIDATES]):
        least = MIN_VISIT_SHARE * result.candidates[0].nodes if rank >= MIN_CANDIDATES else 1
        if every_move or not has_visits or not rank or each.nodes >= least:
            texts = [words.outlook(each, result)]
            if has_visits and each.lead is not None:
                texts.append(words.percent(each.value))
            tags[each.move] = Tag(texts, not rank, (each.move, *each.line))
    return tags


def draw_tags(painter: Painter, tags: Mapping[int, Tag]) -> None:
    for cell, tag in tags.items():
        if cell != painter.position.pass_move:
            _tag(painter, cell, tag)


def numbers_of(line: Sequence[int], position: Position) -> dict[int, tuple[int, Side]]:
    """The cells of a line from `position`, each with the number and side of its first move."""
    side = position.to_move or Side.FIRST
    moves = reversed(list(enumerate(line[:MAX_LINE], start=1)))
    return {
        move: (n, side if n % 2 else side.other) for n, move in moves if move != position.pass_move
    }


def draw_numbers(
    painter: Painter, numbers: Mapping[int, tuple[int, Side]], as_pieces: bool
) -> None:
    """Writes numbers on the pieces that are there or, `as_pieces`, puts numbered ones down."""
    view, pitch = painter.view, painter.grid.pitch
    for cell, (number, side) in numbers.items():
        centre, ink = painter.grid.centre(cell), number_ink(painter, side)
        size = pitch if view.has_stones else round(pitch * (0.8 if as_pieces else 0.36))
        if not view.has_stones:
            shift = 0 if as_pieces else pitch * 0.29
            centre, size = (centre[0] + shift, centre[1] - shift), max(size, painter.canvas.px(15))
            painter.put(sprites.disc(size + 2, ink), centre)
            painter.put(sprites.disc(size, view.colours[side is Side.SECOND]), centre)
        elif as_pieces:
            painter.mark(view.piece(Cell.of(side)), [cell])
        share = number_size(number) * (1 if view.has_stones or as_pieces else 1.3)
        painter.put(fonts.render(str(number), round(size * share), True, ink), centre)


def number_ink(painter: Painter, side: Side) -> Colour:
    return LIGHT_INK if painter.view.colours[side is Side.SECOND] == DARK_INK else DARK_INK


def number_size(number: int) -> float:
    """The size of a number's type, as a share of its piece."""
    return min(0.48, 1.2 / len(str(number)))


def _tag(painter: Painter, cell: int, tag: Tag) -> None:
    lines, is_best = tag.texts, tag.is_best
    canvas, pitch = painter.canvas, painter.grid.pitch
    side = min(pitch, canvas.px(MAX_TAG_POINTS))
    fill, ink = (BEST, DARK_INK) if is_best else (OTHER, LIGHT_INK)
    opacity = 1 if is_best else 0.68
    if tag.heat is not None:
        heat = round(tag.heat * HEAT_STEPS) / HEAT_STEPS
        fill, ink = mix(COLD, HOT, heat), DARK_INK if heat > 0.45 else LIGHT_INK
        opacity = 0.92 if lines[0] else 0.15 + 3 * heat
    paint = f'fill="{hex_code(fill)}" fill-opacity="{min(opacity, 1)}"'
    shape = f'<rect x="7" y="7" width="86" height="86" rx="24" {paint}/>'
    x, y = painter.grid.centre(cell)
    painter.put(sprites.emblem(shape, side), (x, y))
    rows, is_roomy = [(lines[0], 0.38, 0.0)], side >= canvas.px(ROOMY_CELL)
    if " " in lines[0]:
        head, _, rest = lines[0].partition(" ")
        rows = [(head, 0.26, -0.14), (rest, 0.26, 0.16)]
    elif is_roomy:
        rows = (
            [(lines[0], 0.28, -0.1), (lines[1], 0.2, 0.19)] if lines[1:] else [(lines[0], 0.28, 0)]
        )
    for index, (text, share, offset) in enumerate(rows):
        size = round(side * share)
        while size > 1 and fonts.width(text, size, not index) > side * 0.8:
            size -= 1
        painter.put(fonts.render(text, size, not index, ink), (x, y + side * offset))
