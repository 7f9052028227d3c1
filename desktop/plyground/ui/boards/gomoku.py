"""The board view of Gomoku."""

from typing import ClassVar

import pygame

from plyground.errors import Illegal
from plyground.games import Cell, Position, Side
from plyground.ui.boards import goban
from plyground.ui.boards.grid import Grid
from plyground.ui.boards.stones import COLOURS, stone
from plyground.ui.boards.view import BoardView, Rule
from plyground.ui.i18n import N_, _
from plyground.ui.words import Field, square

RULE_NAMES = {"freestyle": N_("Five or more"), "standard": N_("Exactly five"), "renju": N_("Renju")}
FOULS: dict[Illegal | None, str] = {
    Illegal.DOUBLE_THREE: "3·3",
    Illegal.DOUBLE_FOUR: "4·4",
    Illegal.OVERLINE: "6+",
}
RULES = (
    Rule(
        N_(
            "Black and White take turns to put a stone on a crossing. The first to have five in a "
            "row, across, down or on a diagonal, wins."
        ),
        "gomoku:size=7",
        "D4 D5 C3 C4 E5 B3 B2 A1 F6",
    ),
    Rule(
        N_("You can choose whether a row of six or more wins too, or only one of exactly five."),
        "gomoku:size=7,rule=standard",
        "A4 A5 B4 C5 C4 D3 E4 E3 F4 F5 D4",
    ),
    Rule(
        N_(
            "In Renju, Black may not make a row of more than five, two fours or two open threes, "
            "unless the move makes five. Such points are marked in red."
        ),
        "gomoku:size=7,rule=renju",
        "C4 B6 E4 F6 D5 B2 D3 F2",
        shows_moves=True,
    ),
)


class GomokuView(BoardView):
    title = N_("Gomoku")
    training_board = "gomoku:size=9"
    sides = N_("Black"), N_("White")
    fields: ClassVar = {
        "size": Field(N_("Board"), show=square),
        "rule": Field(N_("Rule set"), names=RULE_NAMES),
    }
    rules = RULES
    colours, has_stones = COLOURS, True
    sample = "H8 H9 I9 G7 J8 I8 K7 H10 J7 G10 J9 J6 I7 F11 H7 L6 K9 L9"
    opponent = "level:4"
    label_colour = goban.LINE
    cursor_colour = goban.CURSOR
    letters_below = True

    def size_name(self) -> str:
        return square(self.spec.values["size"])

    def describe(self) -> str:
        return f"{self.size_name()} · {_(RULE_NAMES[self.spec.values['rule']])}"

    def why_over(self, position: Position) -> str:
        return "" if position.winning_cells() else _("The board is full.")

    def paint_board(self, surface: pygame.Surface, grid: Grid) -> None:
        size = grid.rows
        goban.paint(
            surface,
            grid,
            [p for p in goban.star_points(size) if p // size in (p % size, size - 1 - p % size)],
        )

    def piece(self, content: Cell) -> str:
        return stone(content, 46)

    def last_mark(self, side: Side) -> str:
        return goban.last_mark(side)

    def move_mark(self, side: Side) -> str:
        return goban.CROSS

    def mark_label(self, position: Position, cell: int) -> str:
        return FOULS.get(position.why_illegal(cell), "")

    def marked_cells(self, position: Position) -> list[int]:
        return goban.illegal_points(position)


VIEW = GomokuView
