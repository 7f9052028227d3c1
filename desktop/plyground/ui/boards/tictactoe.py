"""Tic-tac-toe in the window."""

import pygame

from plyground.games import Cell, Position, Side
from plyground.ui.boards.grid import Grid
from plyground.ui.boards.view import BoardView, Rule
from plyground.ui.i18n import N_, _
from plyground.ui.kit import sprites
from plyground.ui.kit.theme import rgb
from plyground.ui.words import Field

PAPER, LINE = rgb("#F3EFE6"), rgb("#C9C2B0")
FIELDS = {
    "rows": Field(N_("Rows")),
    "cols": Field(N_("Columns")),
    "k": Field(N_("In a row to win")),
}
RULES = (
    Rule(
        N_(
            "X and O take turns to mark an empty cell. The first to have three in a row, across, "
            "down or on a diagonal, wins."
        ),
        "tictactoe",
        "b2 b1 a1 c1 c3",
    ),
    Rule(
        N_("If the board fills up and nobody has a row, the game is drawn."),
        "tictactoe",
        "b2 a1 c1 a3 a2 c2 b1 b3 c3",
    ),
    Rule(
        N_(
            "You can choose a larger board and a longer row. Five in a row on 15×15 is Gomoku. "
            "A row that is longer than needed wins too."
        ),
        "tictactoe:rows=7,cols=7,k=5",
        "d4 d3 c5 c4 e3 b5 b6 a7 f2",
    ),
)


class TicTacToeView(BoardView):
    title = N_("Tic-tac-toe")
    sides = "X", "O"
    fields = FIELDS
    rules = RULES
    sample = "a1 b2 a3 a2 c2"
    opponent = "level:2"
    ink = rgb("#756E5C")
    cursor = rgb("#0E7C66")

    def size_name(self) -> str:
        values = self.spec.values
        return f"{values['rows']}×{values['cols']}"

    def describe(self) -> str:
        goal = _("{length} in a row").format(length=self.spec.values["k"])
        return f"{self.size_name()} · {goal}"

    def why_over(self, position: Position) -> str:
        return "" if position.winning_cells() else _("The board is full.")

    def paint_board(self, surface: pygame.Surface, grid: Grid) -> None:
        surface.fill(PAPER)
        # The paper alone would not stand out from the light theme.
        sprites.rounded(surface, surface.get_rect(), LINE, grid.corner, outline=1)
        width, field = max(round(grid.pitch * 0.02), 1) * 2, grid.field
        for row in range(1, grid.rows):
            bar = pygame.Rect(field.x, field.y + row * grid.pitch - width // 2, field.w, width)
            sprites.rounded(surface, bar, LINE, width // 2)
        for col in range(1, grid.cols):
            bar = pygame.Rect(field.x + col * grid.pitch - width // 2, field.y, width, field.h)
            sprites.rounded(surface, bar, LINE, width // 2)

    def piece(self, content: Cell) -> str:
        if content is Cell.FIRST:
            return '<path d="M27 27L73 73M73 27L27 73" stroke="#2F84DA" stroke-width="11"/>'
        return '<circle cx="50" cy="50" r="25" fill="none" stroke="#E08226" stroke-width="11"/>'

    def last_mark(self, side: Side) -> str:
        return (
            '<rect x="8" y="8" width="84" height="84" rx="12" fill="#5E4A16" fill-opacity="0.09"/>'
        )

    def move_mark(self, side: Side) -> str:
        return '<circle cx="50" cy="50" r="4" fill="#D6CFBD"/>'


VIEW = TicTacToeView
