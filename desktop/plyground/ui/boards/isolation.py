"""The board view of Isolation."""

from typing import ClassVar

import pygame

from plyground.games import Cell, Position, Side
from plyground.search.traces import Kind, Method, Settings
from plyground.ui.boards.grid import Grid
from plyground.ui.boards.view import BoardView, Lesson, Page, Rule
from plyground.ui.i18n import N_, _
from plyground.ui.kit import sprites
from plyground.ui.kit.theme import hex_code, rgb
from plyground.ui.words import Field

TILE, FRAME, PIT = rgb("#D5DBE6"), rgb("#323A4A"), rgb("#171A21")
VARIANT_NAMES = {"queen": N_("Queens"), "crater": N_("Craters"), "knight": N_("Knights")}
RULES = (
    Rule(
        N_(
            "Each side has one piece, and first puts it on any free cell. After that it moves "
            "like a chess queen, but never onto or over a piece or a blocked cell."
        ),
        "isolation",
        "b4 d2",
        shows_moves=True,
    ),
    Rule(
        N_(
            "The cell that you leave is blocked for good. Whoever cannot move loses, as Orange "
            "does here."
        ),
        "isolation:rows=4,cols=4",
        "b1 a2 b2 a1 c2",
    ),
    Rule(
        N_(
            "With craters, a move of two cells or more also blocks the free cells above, below "
            "and beside where it lands."
        ),
        "isolation:variant=crater",
        "a5 e1 c3",
    ),
    Rule(
        N_("With knights, the pieces jump as in chess, over anything in the way."),
        "isolation:variant=knight",
        "c3 c2",
        shows_moves=True,
    ),
)
LESSONS = (
    Lesson(
        N_("A whole game tree"),
        "isolation:rows=2,cols=3,blocked=c2",
        "",
        Settings(Method.MINIMAX, depth=6),
        (
            Page(
                N_("These 225 nodes are every way that 2×3 Isolation can go, with a cell blocked."),
                whole_tree=True,
            ),
            Page(N_("Minimax follows one line to its end, where the winner is plain."), Kind.LEAF),
            Page(
                N_("Values travel up. MAX keeps the highest of its moves, and MIN the lowest."),
                Kind.BACK_UP,
                4,
            ),
            Page(
                N_("The root's value is the result of perfect play. The bright line shows how."),
                Kind.DONE,
                whole_tree=True,
            ),
        ),
    ),
)


class IsolationView(BoardView):
    title = N_("Isolation")
    sides = N_("Blue"), N_("Orange")
    fields: ClassVar = {
        "variant": Field(N_("Variant"), names=VARIANT_NAMES),
        "rows": Field(N_("Rows")),
        "cols": Field(N_("Columns")),
        "blocked": Field(N_("Click a cell to block it")),
    }
    rules = RULES
    lessons = LESSONS
    contents = Cell.FIRST, Cell.SECOND, Cell.BLOCKED
    sample = "c3 b1 d4 c2 b4 e2"
    label_colour = rgb("#A9B3C4")
    cursor_colour = rgb("#0E7C66")

    def size_name(self) -> str:
        values = self.spec.values
        return f"{values['rows']}×{values['cols']} · {_(VARIANT_NAMES[values['variant']])}"

    def prompt(self, position: Position) -> str:
        if position.to_move and Cell.of(position.to_move) not in position.cells():
            return _("Place your piece anywhere")
        return super().prompt(position)

    def why_over(self, position: Position) -> str:
        if (outcome := position.outcome()) is None or outcome.winner is None:
            return ""
        return _("{side} cannot move.").format(side=self.side_name(outcome.winner.other))

    def paint_board(self, surface: pygame.Surface, grid: Grid) -> None:
        surface.fill(FRAME)
        tile = sprites.emblem(_tile(hex_code(TILE), 4), grid.pitch)
        for cell in grid.cells:
            sprites.put(surface, tile, grid.centre(cell))

    def piece(self, content: Cell) -> str:
        if content is Cell.BLOCKED:
            return _tile(hex_code(PIT), 3)
        is_first = content is Cell.FIRST
        icon = "chess-knight" if self.spec.values["variant"] == "knight" else "crown"
        return (
            '<circle cx="51" cy="53" r="38" fill="#000" fill-opacity="0.2"/>'
            f'<circle cx="50" cy="50" r="38" fill="{"#5AA9F0" if is_first else "#F2A65A"}"/>'
            '<g transform="translate(27.2 26.5) scale(1.9)">'
            f"{sprites.icon_shapes(icon, PIT, filled=is_first)}</g>"
        )

    def last_mark(self, side: Side) -> str:
        return '<circle cx="50" cy="50" r="38" fill="none" stroke="#171A21" stroke-width="3"/>'

    def move_mark(self, side: Side) -> str:
        if side is Side.FIRST:
            return '<circle cx="50" cy="50" r="10" fill="#3F94E4"/>'
        return '<circle cx="50" cy="50" r="9" fill="none" stroke="#D9781B" stroke-width="5"/>'


def _tile(colour: str, gap: int) -> str:
    side = 100 - 2 * gap
    return f'<rect x="{gap}" y="{gap}" width="{side}" height="{side}" rx="11" fill="{colour}"/>'


VIEW = IsolationView
