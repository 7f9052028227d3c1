"""Writes what a search thinks onto the board."""

from collections.abc import Collection, Sequence

from plyground.games import Side
from plyground.search import SearchResult
from plyground.ui import words
from plyground.ui.boards.painter import DARK_INK, LIGHT_INK, Painter
from plyground.ui.kit import fonts, sprites
from plyground.ui.kit.theme import THEMES, hex_code

FEW_CANDIDATES, MOST_CANDIDATES = 5, 16
LEAST_SHARE = 0.02
"""Of the best move's simulations, for more than those few to be worth a look."""
LONGEST_LINE = 6
TWO_LINES = 44
"""Points of a cell from which the visits fit under the win rate, and a badge beside it."""
LARGEST_TAG = 96
"""Points."""
BEST, OTHER = THEMES["dark"].accent, THEMES["dark"].ground


def thought(painter: Painter, result: SearchResult) -> None:
    position, has_visits = painter.position, result.depth is None
    if not result.candidates or (side := position.to_move) is None:
        return
    best = result.candidates[0]
    least = max(LEAST_SHARE * best.nodes, 1) if has_visits else 0
    shown = [
        each
        for rank, each in enumerate(result.candidates[:MOST_CANDIDATES])
        if each is best or each.nodes >= (least if rank >= FEW_CANDIDATES else has_visits)
    ]
    for each in (each for each in shown if each.move != position.pass_move):
        lines = [words.verdict(each, result), *[words.figure(each.nodes)] * has_visits]
        _tag(painter, each.move, lines, each is best)
    if best.line:
        line = enumerate((best.move, *best.line)[:LONGEST_LINE])
        moves = [(move, side.other if n % 2 else side) for n, move in line]
        numbers(painter, moves, aside={each.move for each in shown})


def numbers(
    painter: Painter, moves: Sequence[tuple[int, Side]], aside: Collection[int] = ()
) -> None:
    """A badge on each cell, or in its corner. A cell that is played twice shows the first time."""
    canvas, grid = painter.canvas, painter.grid
    size = round(min(max(grid.pitch * 0.36, canvas.px(15)), canvas.px(30)))
    for number, (move, side) in reversed(list(enumerate(moves, start=1))):
        if move == painter.position.pass_move or (
            move in aside and grid.pitch < canvas.px(TWO_LINES)
        ):
            continue
        cell, face = grid.square(move), painter.view.colours[side is Side.SECOND]
        corner = cell.right - size * 0.35, cell.top + size * 0.35
        centre, ink = corner if move in aside else grid.centre(move), DARK_INK
        if face == DARK_INK:
            ink = LIGHT_INK
        sprites.put(canvas.display_list, sprites.disc(size + 2, ink), centre)
        sprites.put(canvas.display_list, sprites.disc(size, face), centre)
        sprites.put(
            canvas.display_list, fonts.render(str(number), round(size * 0.64), True, ink), centre
        )


def _tag(painter: Painter, cell: int, lines: list[str], is_best: bool) -> None:
    canvas, pitch = painter.canvas, painter.grid.pitch
    side = min(pitch, canvas.px(LARGEST_TAG))
    face, ink = (BEST, DARK_INK) if is_best else (OTHER, LIGHT_INK)
    paint = f'fill="{hex_code(face)}" fill-opacity="{1 if is_best else 0.68}"'
    shape = f'<rect x="7" y="7" width="86" height="86" rx="24" {paint}/>'
    x, y = painter.grid.centre(cell)
    sprites.put(canvas.display_list, sprites.emblem(shape, side), (x, y))
    rows = [(lines[0], 0.28 if side >= canvas.px(TWO_LINES) else 0.38, 0.0)]
    if lines[1:] and side >= canvas.px(TWO_LINES):
        rows = [(lines[0], 0.28, -0.1), (lines[1], 0.2, 0.19)]
    for index, (text, share, offset) in enumerate(rows):
        size = round(side * share)
        while size > 1 and fonts.width(text, size, not index) > side * 0.8:
            size -= 1
        sprites.put(
            canvas.display_list, fonts.render(text, size, not index, ink), (x, y + side * offset)
        )
