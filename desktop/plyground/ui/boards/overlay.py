"""Draws a search's candidates and principal variation on the board."""

from collections.abc import Collection, Sequence

from plyground.games import Side
from plyground.search import SearchResult
from plyground.ui import words
from plyground.ui.boards.painter import DARK_INK, LIGHT_INK, Painter
from plyground.ui.kit import fonts, sprites
from plyground.ui.kit.theme import THEMES, hex_code

MIN_CANDIDATES, MAX_CANDIDATES = 5, 16
MIN_VISIT_SHARE = 0.02
"""The share of the best move's visits that a candidate needs, beyond the first few."""
MAX_PV_LENGTH = 6
ROOMY_CELL = 44
"""The cell size, in points, from which visits fit under the win rate and a badge beside it."""
MAX_TAG_POINTS = 96
BEST, OTHER = THEMES["dark"].accent, THEMES["dark"].background


def draw_search(painter: Painter, result: SearchResult) -> None:
    position, has_visits = painter.position, result.depth is None
    if not result.candidates or (side := position.to_move) is None:
        return
    best = result.candidates[0]
    min_visits = max(MIN_VISIT_SHARE * best.nodes, 1) if has_visits else 0
    shown = [
        each
        for rank, each in enumerate(result.candidates[:MAX_CANDIDATES])
        if each is best or each.nodes >= (min_visits if rank >= MIN_CANDIDATES else has_visits)
    ]
    for each in (each for each in shown if each.move != position.pass_move):
        visits = words.short_number(each.nodes)
        lines = [words.score_or_win_rate(each, result), *[visits] * has_visits]
        _tag(painter, each.move, lines, each is best)
    if best.line:
        line = enumerate((best.move, *best.line)[:MAX_PV_LENGTH])
        moves = [(move, side.other if n % 2 else side) for n, move in line]
        draw_numbers(painter, moves, aside={each.move for each in shown})


def draw_numbers(
    painter: Painter, moves: Sequence[tuple[int, Side]], aside: Collection[int] = ()
) -> None:
    """Numbers the moves, in the corner of a cell that is in `aside`. The earliest is on top."""
    canvas, grid = painter.canvas, painter.grid
    size = round(min(max(grid.pitch * 0.36, canvas.px(15)), canvas.px(30)))
    is_cramped = grid.pitch < canvas.px(ROOMY_CELL)
    for number, (move, side) in reversed(list(enumerate(moves, start=1))):
        if move == painter.position.pass_move or (move in aside and is_cramped):
            continue
        cell, fill = grid.square(move), painter.view.colours[side is Side.SECOND]
        corner = cell.right - size * 0.35, cell.top + size * 0.35
        centre = corner if move in aside else grid.centre(move)
        ink = LIGHT_INK if fill == DARK_INK else DARK_INK
        painter.put(sprites.disc(size + 2, ink), centre)
        painter.put(sprites.disc(size, fill), centre)
        painter.put(fonts.render(str(number), round(size * 0.64), True, ink), centre)


def _tag(painter: Painter, cell: int, lines: list[str], is_best: bool) -> None:
    canvas, pitch = painter.canvas, painter.grid.pitch
    side = min(pitch, canvas.px(MAX_TAG_POINTS))
    fill, ink = (BEST, DARK_INK) if is_best else (OTHER, LIGHT_INK)
    paint = f'fill="{hex_code(fill)}" fill-opacity="{1 if is_best else 0.68}"'
    shape = f'<rect x="7" y="7" width="86" height="86" rx="24" {paint}/>'
    x, y = painter.grid.centre(cell)
    painter.put(sprites.emblem(shape, side), (x, y))
    rows = [(lines[0], 0.28 if side >= canvas.px(ROOMY_CELL) else 0.38, 0.0)]
    if lines[1:] and side >= canvas.px(ROOMY_CELL):
        rows = [(lines[0], 0.28, -0.1), (lines[1], 0.2, 0.19)]
    for index, (text, share, offset) in enumerate(rows):
        size = round(side * share)
        while size > 1 and fonts.width(text, size, not index) > side * 0.8:
            size -= 1
        painter.put(fonts.render(text, size, not index, ink), (x, y + side * offset))
