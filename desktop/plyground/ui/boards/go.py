"""The board view of Go."""

import functools
import random
from typing import ClassVar

import pygame

from plyground.games import Cell, Position, Side
from plyground.games.game import GameSpec
from plyground.games.go.rules import RULES as RULE_SETS
from plyground.search.traces import Kind, Method, Settings
from plyground.spec import Spec, format_value
from plyground.ui.boards.grid import Grid
from plyground.ui.boards.stones import COLOURS, stone
from plyground.ui.boards.view import BoardView, Lesson, Page, Rule
from plyground.ui.i18n import N_, _, ngettext
from plyground.ui.kit import sprites
from plyground.ui.kit.theme import mix, rgb
from plyground.ui.words import Field, square

WOOD, DARK_WOOD, LINE = rgb("#EBC078"), rgb("#DBA855"), rgb("#5E3F16")
GRAIN_LINES = 150
RULE_NAMES = {
    "chinese": N_("Chinese"),
    "japanese": N_("Japanese"),
    "korean": N_("Korean"),
    "aga": N_("AGA"),
    "nz": N_("New Zealand"),
    "tromp-taylor": N_("Tromp-Taylor"),
}
RULE_TITLES = {
    "chinese": N_("Chinese rules"),
    "japanese": N_("Japanese rules"),
    "korean": N_("Korean rules"),
    "aga": N_("AGA rules"),
    "nz": N_("New Zealand rules"),
    "tromp-taylor": N_("Tromp-Taylor rules"),
}
RULES = (
    Rule(
        N_(
            "Black and White take turns to put a stone on a crossing. "
            "Whoever surrounds more of the board wins."
        ),
        "go:size=5",
        "C3 D3 C2 D2 C4 D4 C5 D5 C1 D1",
    ),
    Rule(
        N_(
            "The empty points next to a group are its liberties. Fill the last one and the group "
            "is captured. Here White's stone has one left."
        ),
        "go:size=5",
        "B3 C3 C4 pass D3",
    ),
    Rule(
        N_(
            "You may not play where your stone would have no liberties, nor take back a ko at "
            "once. Such points are marked with a cross."
        ),
        "go:size=5",
        "B3 C3 C4 D4 C2 D2 A1 E3 D3",
        shows_moves=True,
    ),
    Rule(
        N_(
            "Pass when nothing is left to gain. After two passes the dead stones come off and the "
            "board is counted. White adds the komi for moving second."
        ),
        "go:size=5",
        "B3 C3 B2 C2 B4 C4 B5 C5 B1 C1 E3 D3",
    ),
)


def customary_komi(spec: Spec) -> float:
    if spec.values["handicap"]:
        return 0.5
    return RULE_SETS[spec.values["rules"]].usual_komi


def star_points(size: int) -> list[int]:
    if size < 7:
        return [size * size // 2] if size % 2 else []
    near = 3 if size >= 13 else 2
    corners, middle = [near, size - 1 - near], [size // 2] if size % 2 else []
    lines = corners + middle if size >= 15 else corners
    return [row * size + col for row in lines for col in lines] + [m * size + m for m in middle]


LESSONS = (
    Lesson(
        N_("MCTS on 9×9 Go"),
        "go",
        "E5 C5 G4 E7 F6 F7 G6 G7 D3 C4",
        Settings(Method.MCTS, sims=500, c=0.5),
        (
            Page(
                N_("Go has too many moves to try them all. MCTS samples instead, in four phases.")
            ),
            Page(N_("It adds one untried move to the tree."), Kind.EXPAND),
            Page(
                N_("From there it plays to the end at random. Watch the small board."),
                Kind.SIMULATE,
            ),
            Page(N_("Only the result is kept, as wins and visits on the way back."), Kind.BACKPROP),
            Page(
                N_("Once every move has been tried, UCB1 weighs success against neglect."),
                Kind.SELECT,
            ),
            Page(
                N_("The tree grows most where moves did well. Change c, and see its shape change."),
                Kind.DONE,
                whole_tree=True,
            ),
        ),
    ),
)


class GoView(BoardView):
    title = N_("Go")
    sides = N_("Black"), N_("White")
    fields: ClassVar = {
        "size": Field(N_("Board"), show=square),
        "rules": Field(N_("Rule set"), names=RULE_NAMES),
        "handicap": Field(N_("Handicap")),
        "komi": Field(N_("Komi"), steps=[half / 2 for half in range(-40, 61)]),
    }
    rules = RULES
    colours, has_stones = COLOURS, True
    sample = "E5 C5 G4 E7 F6 F7 G6 G7 D3 C4 C3 B3 E3 D6 F3 H7"
    lessons = LESSONS
    demo_players = "mcts:time=0.5", "mcts:time=0.5,plain=true"
    may_pass = True
    label_colour = LINE
    cursor_colour = rgb("#0B5FA5")
    letters_below = True

    def size_name(self) -> str:
        return square(self.spec.values["size"])

    def describe(self) -> str:
        values = self.spec.values
        parts = [self.size_name(), _(RULE_TITLES[values["rules"]])]
        if values["handicap"]:
            parts.append(_("handicap {stones}").format(stones=values["handicap"]))
        parts.append(_("komi {points}").format(points=format_value(values["komi"])))
        return " · ".join(parts)

    def margin_name(self, margin: float) -> str:
        if margin == 1:
            return _("by 1 point")
        whole = int(margin)
        if margin - whole != 0.5:
            return _("by {points} points").format(points=f"{margin:g}")
        half = _("by {whole}.5 points") if whole else _("by half a point")
        return half.format(whole=whole)

    def resignation_name(self) -> str:
        return _("by resignation")

    def count_name(self, count: int) -> str:
        return ngettext("capture", "captures", count)

    def why_over(self, position: Position) -> str:
        return _("The position has repeated.")

    def adjusted(self, changed: GameSpec) -> GameSpec:
        if changed.values["komi"] == self.spec.values["komi"] == customary_komi(self.spec):
            return changed.replace(komi=customary_komi(changed))
        return changed

    def paint_board(self, surface: pygame.Surface, grid: Grid) -> None:
        surface.blit(pygame.transform.smoothscale(_wood(), surface.size))
        width = max(round(min(grid.pitch / 48, surface.width / 700)), 1)
        # A line's width and the pitch must be both odd or both even for it to lie in the middle.
        first = grid.border + (grid.pitch - width) // 2
        length = grid.pitch * (grid.rows - 1) + width
        colour = LINE if grid.pitch >= 30 else mix(LINE, WOOD, 0.25)
        for line in range(grid.rows):
            surface.fill(colour, (first, first + line * grid.pitch, length, width))
            surface.fill(colour, (first + line * grid.pitch, first, width, length))
        if grid.pitch >= 30:
            edge = pygame.Rect(first, first, length, length).inflate(2, 2)
            pygame.draw.rect(surface, colour, edge, 1)
        star = sprites.disc(width + 2 * max(round(grid.pitch * 0.065), 1), colour)
        for point in star_points(grid.rows):
            row, col = divmod(point, grid.rows)
            middle = first + width / 2
            sprites.put(surface, star, (middle + col * grid.pitch, middle + row * grid.pitch))

    def piece(self, content: Cell) -> str:
        return stone(content, 48)

    def last_mark(self, side: Side) -> str:
        colour = "#F4F4F0" if side is Side.FIRST else "#1B1D22"
        return f'<circle cx="50" cy="50" r="21" fill="none" stroke="{colour}" stroke-width="5.5"/>'

    def move_mark(self, side: Side) -> str:
        return '<path d="M36 36L64 64M64 36L36 64" stroke="#A3261F" stroke-width="6"/>'

    def marked_cells(self, position: Position) -> list[int]:
        """The empty points that are illegal, since nearly all the others are legal."""
        legal, cells = set(position.legal_moves()), enumerate(position.cells())
        return [cell for cell, content in cells if content == Cell.EMPTY and cell not in legal]


@functools.cache
def _wood() -> pygame.Surface:
    """A small texture of straight wood grain, to be stretched over the board."""
    rng, rows = random.Random(7), 3
    strip = pygame.Surface((GRAIN_LINES, rows), depth=32)
    for x in range(GRAIN_LINES):
        for y in range(rows):
            base = mix(WOOD, DARK_WOOD, (x / GRAIN_LINES + y / (rows - 1)) / 2)
            strip.set_at((x, y), mix(base, LINE, 0.045 * rng.random() ** 2))
    return strip


VIEW = GoView
