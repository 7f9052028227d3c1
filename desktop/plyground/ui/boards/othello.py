"""The board view of Othello."""

from typing import ClassVar

import pygame

from plyground.games import Cell, Position, Side
from plyground.ui.boards.grid import Grid
from plyground.ui.boards.stones import COLOURS, stone
from plyground.ui.boards.view import BoardView, Rule
from plyground.ui.i18n import N_, _, ngettext
from plyground.ui.kit import sprites
from plyground.ui.kit.theme import rgb
from plyground.ui.words import Field, square

FELT, FRAME = rgb("#1F7F58"), rgb("#134A34")
RULES = (
    Rule(
        N_(
            "Black moves first. Put a disc where it closes a straight line of your opponent's "
            "discs against one of your own. The dots show where you can."
        ),
        "othello:size=6",
        "",
        shows_moves=True,
    ),
    Rule(
        N_(
            "Every line that you close, across, down or on a diagonal, flips to your colour. "
            "A disc in a corner can never be flipped."
        ),
        "othello:size=6",
        "e4 e3 d2",
    ),
    Rule(
        N_(
            "If you have no move, you pass. When neither side can move, the one with more discs "
            "wins, and takes any empty squares too."
        ),
        "othello",
        "e6 f4 e3 f6 g5 d6 e7 f5 c5",
    ),
)


class OthelloView(BoardView):
    title = N_("Othello")
    training_board = "othello:size=6"
    sides = N_("Black"), N_("White")
    fields: ClassVar = {"size": Field(N_("Board"), show=square)}
    rules = RULES
    colours, has_stones = COLOURS, True
    sample = "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7 d7 g6 d8 c5 c6 c7 c8 b6"
    label_colour = rgb("#9FD0B9")
    cursor_colour = rgb("#FFE08A")

    def size_name(self) -> str:
        return square(self.spec.values["size"])

    def margin_name(self, margin: float) -> str:
        discs = round(margin)
        return ngettext("by {discs} disc", "by {discs} discs", discs).format(discs=discs)

    def count_name(self, count: int) -> str:
        return ngettext("disc", "discs", count)

    def why_over(self, position: Position) -> str:
        if Cell.EMPTY not in position.cells():
            return ""
        if (outcome := position.outcome()) is None or outcome.winner is None:
            return _("Neither side can move.")
        return _("Neither side can move. The winner takes the empty squares.")

    def paint_board(self, surface: pygame.Surface, grid: Grid) -> None:
        surface.fill(FRAME)
        seam = max(grid.pitch // 80, 1) * 2 if grid.pitch >= 60 else 1
        for cell in grid.cells:
            surface.fill(FELT, grid.square(cell).inflate(-seam, -seam))
        if grid.rows == 8 and seam > 1:
            dot = sprites.disc(grid.pitch // 16 * 2, FRAME)
            for cell in (18, 22, 50, 54):
                sprites.put(surface, dot, grid.square(cell).topleft)

    def piece(self, content: Cell) -> str:
        return stone(content, 41)

    def last_mark(self, side: Side) -> str:
        return '<circle cx="50" cy="50" r="8" fill="#E5646E"/>'

    def move_mark(self, side: Side) -> str:
        colour = "#06140E" if side is Side.FIRST else "#FFFFFF"
        return f'<circle cx="50" cy="50" r="11" fill="{colour}" fill-opacity="0.55"/>'


VIEW = OthelloView
