"""The board view of Tic-tac-toe."""

import itertools
from collections.abc import Mapping
from typing import ClassVar

import pygame

from plyground.games import Cell, Position, Side
from plyground.search.traces import Kind, Method, Settings
from plyground.ui.boards.grid import Grid
from plyground.ui.boards.view import BoardView, Lesson, Page, Rule
from plyground.ui.i18n import N_, _
from plyground.ui.kit import sprites
from plyground.ui.kit.theme import rgb
from plyground.ui.words import Field

PAPER, LINE = rgb("#F3EFE6"), rgb("#C9C2B0")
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
            "You can choose a larger board and a longer row. "
            "A row that is longer than needed wins too."
        ),
        "tictactoe:rows=7,cols=7,k=5",
        "d4 d3 c5 c4 e3 b5 b6 a7 f2",
    ),
)
LESSONS = (
    Lesson(
        N_("Stopping at a depth"),
        "tictactoe",
        "",
        Settings(Method.MINIMAX, depth=2),
        (
            Page(N_("Most trees are too large to finish. This search stops two moves down.")),
            Page(
                N_("There it must guess. It counts the lines that each side can still complete."),
                Kind.LEAF,
                5,
            ),
            Page(N_("MIN picks the reply that is worst for MAX."), Kind.BACK_UP, 9),
            Page(
                N_("The centre leaves MAX best off. Raise the depth: does the choice hold?"),
                Kind.DONE,
                whole_tree=True,
            ),
        ),
    ),
    Lesson(
        N_("A first cut-off"),
        "tictactoe",
        "a2 a1 c3 c1",
        Settings(Method.ALPHABETA, depth=2),
        (
            Page(N_("Alpha-beta remembers what each side is sure of: α for MAX, and β for MIN.")),
            Page(
                N_("The first move is searched in full, and its value becomes α."), Kind.BACK_UP, 4
            ),
            Page(
                N_("One reply shows that this move is no better. The others cannot matter."),
                Kind.CUT,
            ),
            Page(
                N_("The answer is minimax's, from fewer nodes. Try the switch for move ordering."),
                Kind.DONE,
                whole_tree=True,
            ),
        ),
    ),
    Lesson(
        N_("A textbook's way: O is MAX"),
        "tictactoe",
        "a1 b2 c3 b1 a3",
        Settings(Method.ALPHABETA, depth=2, win_score=9),
        (
            Page(N_("Many textbooks let O maximise, and score a finished line as +9 or −9.")),
            Page(N_("X completes a line here, so this leaf is worth −9 to O."), Kind.LEAF),
            Page(
                N_("One move completes O's own line, and +9 beats every count of open lines."),
                Kind.DONE,
                whole_tree=True,
            ),
        ),
    ),
    Lesson(
        N_("MCTS on a small tree"),
        "tictactoe",
        "a1 b2 c1 b1 a2 c2",
        Settings(Method.MCTS, sims=10),
        (
            Page(
                N_("Three moves are left, so every node can be read. Each shows wins and visits.")
            ),
            Page(N_("It adds one untried move to the tree."), Kind.EXPAND),
            Page(N_("Only the result is kept, as wins and visits on the way back."), Kind.BACKPROP),
            Page(
                N_("Once every move has been tried, UCB1 weighs success against neglect."),
                Kind.SELECT,
            ),
            Page(
                N_("The move that wins has been visited most, and is played."),
                Kind.DONE,
                whole_tree=True,
            ),
        ),
    ),
)
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


class TicTacToeView(BoardView):
    title = N_("Tic-tac-toe")
    sides: ClassVar[tuple[str, str]] = "X", "O"
    fields: ClassVar[Mapping[str, Field]] = {
        "rows": Field(N_("Rows")),
        "cols": Field(N_("Columns")),
        "k": Field(N_("In a row to win")),
    }
    rules: ClassVar[tuple[Rule, ...]] = RULES
    lessons: ClassVar[tuple[Lesson, ...]] = LESSONS
    sample = "a1 b2 a3 a2 c2"
    opponent = "level:2"
    label_colour = rgb("#756E5C")
    cursor_colour = rgb("#0E7C66")

    def size_name(self) -> str:
        values = self.spec.values
        return f"{values['rows']}×{values['cols']}"

    def describe(self) -> str:
        goal = _("{length} in a row").format(length=self.spec.values["k"])
        return f"{self.size_name()} · {goal}"

    def why_over(self, position: Position) -> str:
        return "" if position.winning_cells() else _("The board is full.")

    def open_lines(self, position: Position) -> dict[Side, list[tuple[int, int]]] | None:
        """The end cells of the lines that each side has begun and can still complete."""
        rows, cols, k, cells = position.rows, position.cols, self.spec.values["k"], position.cells()
        lines = [
            [(row + down * i) * cols + col + right * i for i in range(k)]
            for row, col, (down, right) in itertools.product(range(rows), range(cols), DIRECTIONS)
            if row + down * (k - 1) < rows and 0 <= col + right * (k - 1) < cols
        ]
        return {
            side: [
                (line[0], line[-1])
                for line in lines
                if {cells[cell] for cell in line} - {Cell.EMPTY} == {Cell.of(side)}
            ]
            for side in Side
        }

    def paint_board(self, surface: pygame.Surface, grid: Grid) -> None:
        surface.fill(PAPER)
        # The paper alone would not stand out from the light theme.
        sprites.rounded(surface, surface.get_rect(), LINE, grid.corner, border=1)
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
