"""The board view of Go."""

from typing import ClassVar

import pygame

from plyground.games import Cell, Position, Side
from plyground.games.game import GameSpec
from plyground.games.go.handicap import max_handicap
from plyground.games.go.rules import RULES as RULE_SETS
from plyground.search.traces import Kind, Method, Settings
from plyground.spec import Spec, format_value
from plyground.ui.boards import goban
from plyground.ui.boards.grid import Grid
from plyground.ui.boards.stones import COLOURS, stone
from plyground.ui.boards.view import BoardView, Lesson, Page, Rule
from plyground.ui.i18n import N_, _, ngettext
from plyground.ui.words import Field, square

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


RANKS_A_STONE = {17: 1, 11: 3, 0: 6}
"""The ranks that one handicap stone makes up for, on boards from each size up."""


def customary_komi(spec: Spec) -> float:
    if spec.values["handicap"]:
        return 0.5
    return RULE_SETS[spec.values["rules"]].usual_komi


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
    training_board = "go:size=7,komi=9"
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
    local_specs: ClassVar = {"ko": "go:komi=6.5,rules=korean", "ja": "go:komi=6.5,rules=japanese"}
    demo_players = "mcts:sims=20", "mcts:sims=200"
    may_pass = True
    label_colour = goban.LINE
    cursor_colour = goban.CURSOR
    letters_below = True

    def size_name(self) -> str:
        return square(self.spec.values["size"])

    def describe(self) -> str:
        values = self.spec.values
        parts = [self.size_name(), _(RULE_TITLES[values["rules"]])]
        if values["handicap"]:
            parts.append(_("handicap {stones}").format(stones=values["handicap"]))
        komi = values["komi"]
        text = _("komi {whole}.5") if komi > 1 and komi % 1 == 0.5 else _("komi {points}")
        text = _("komi 0.5") if komi == 0.5 else text
        parts.append(text.format(points=format_value(komi), whole=int(komi)))
        return " · ".join(parts)

    def margin_name(self, margin: float) -> str:
        if margin == 1:
            return _("by 1 point")
        whole = int(margin)
        if margin - whole != 0.5:
            return _("by {points} points").format(points=f"{margin:g}")
        half = _("by {whole}.5 points") if whole else _("by half a point")
        return half.format(whole=whole)

    def win_by_resignation(self) -> str:
        # Translators: Go's own term for it.
        return _("{side} wins the game by resignation")

    def with_handicap(self, ranks: float) -> GameSpec | None:
        size = self.spec.values["size"]
        stones = round(ranks / next(n for least, n in RANKS_A_STONE.items() if size >= least))
        changed = self.spec.replace(handicap=min(stones, max_handicap(size)))
        return changed.replace(komi=customary_komi(changed))

    def count_name(self, count: int) -> str:
        return ngettext("capture", "captures", count)

    def why_over(self, position: Position) -> str:
        return _("The position has repeated.")

    def adjusted(self, changed: GameSpec) -> GameSpec:
        if changed.values["komi"] == self.spec.values["komi"] == customary_komi(self.spec):
            return changed.replace(komi=customary_komi(changed))
        return changed

    def paint_board(self, surface: pygame.Surface, grid: Grid) -> None:
        goban.paint(surface, grid, goban.star_points(grid.rows))

    def piece(self, content: Cell) -> str:
        return stone(content, 48)

    def last_mark(self, side: Side) -> str:
        return goban.last_mark(side)

    def move_mark(self, side: Side) -> str:
        return goban.CROSS

    def marked_cells(self, position: Position) -> list[int]:
        return goban.illegal_points(position)


VIEW = GoView
