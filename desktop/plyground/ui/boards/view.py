"""The interface between the window and a game. Screens know games only through it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

import pygame

from plyground.games import Cell, Position, Side
from plyground.games.game import GameSpec
from plyground.search.traces import Kind, Settings
from plyground.ui.boards.grid import Grid
from plyground.ui.i18n import _
from plyground.ui.kit.theme import FIRST, SECOND, Colour
from plyground.ui.words import Field

SAME_TIME = "minimax:time=0.3,model=none", "alphabeta:time=0.3,plain=true"


@dataclass(frozen=True)
class Page:
    """One text of a lesson, shown at the `nth` step of a kind, or else at the start."""

    text: str
    kind: Kind | None = None
    nth: int = 1
    whole_tree: bool = False
    """Whether the whole tree is brought into view."""


@dataclass(frozen=True)
class Lesson:
    """A guided walk through one search in the explorer."""

    title: str
    game: str | None
    """The game's spec, or None for a tree of numbers."""
    moves: str
    """The moves to the root position, or the text of the tree of numbers."""
    settings: Settings
    pages: tuple[Page, ...]


@dataclass(frozen=True)
class Rule:
    """A paragraph of a game's rules, and the position that illustrates it."""

    text: str
    game: str
    moves: str
    shows_moves: bool = False


class BoardView(ABC):
    """The look and wording of one game spec. Marks and pieces are SVG on a 100 by 100 cell."""

    title: ClassVar[str]
    sides: ClassVar[tuple[str, str]]
    fields: ClassVar[Mapping[str, Field]]
    """The form field for each key of the spec."""
    rules: ClassVar[tuple[Rule, ...]]
    sample: ClassVar[str]
    """The moves of a sample position of the default spec, for pictures."""
    opponent: ClassVar[str] = "level:3"
    """The default opponent of a new user."""
    training_board: ClassVar[str] = ""
    """A spec small enough for a network to learn in minutes, if the default is not."""
    lessons: ClassVar[tuple[Lesson, ...]] = ()
    """The game's lessons in the explorer."""
    contents: ClassVar[tuple[Cell, ...]] = (Cell.FIRST, Cell.SECOND)
    """The kinds of thing that a cell can hold."""
    local_specs: ClassVar[Mapping[str, str]] = {}
    """The default spec for each language whose players have customs of their own."""
    demo_players: ClassVar[tuple[str, str]] = SAME_TIME
    """The default players of a game that is watched."""
    may_pass: ClassVar[bool] = False
    """Whether passing is ever a choice."""
    label_colour: ClassVar[Colour]
    """The colour of the coordinates."""
    cursor_colour: ClassVar[Colour]
    """The colour of the keyboard's cursor and of the hint."""
    colours: ClassVar[tuple[Colour, Colour]] = FIRST, SECOND
    """The colours of the two sides' pieces."""
    has_stones: ClassVar[bool] = False
    """Whether its pieces are plain and round, so that a number can be written on them."""
    letters_below: ClassVar[bool] = False

    def __init__(self, spec: GameSpec) -> None:
        self.spec = spec

    def side_name(self, side: Side) -> str:
        return _(self.sides[side is Side.SECOND])

    @abstractmethod
    def size_name(self) -> str:
        """A short name for the spec, such as "9×9"."""

    def describe(self) -> str:
        """A one-line description of the spec."""
        return self.size_name()

    def margin_name(self, margin: float) -> str:
        """The words after "Black wins" for a margin, in a game that has a score."""
        return ""

    def win_by_resignation(self) -> str:
        """The message for it, with a place for the `{side}` that wins."""
        return _("{side} wins by resignation")

    def prompt(self, position: Position) -> str:
        """What a person to move is told."""
        return _("Your turn")

    def with_handicap(self, ranks: float) -> GameSpec | None:
        """This spec, evened out for a first side that many ranks weaker, if a game can be."""
        return None

    def count_name(self, count: int) -> str:
        """The noun for what `Position.counts` counts."""
        return ""

    @abstractmethod
    def why_over(self, position: Position) -> str:
        """A sentence on why the rules have ended a game that nobody resigned or scored."""

    def open_lines(self, position: Position) -> dict[Side, list[tuple[int, int]]] | None:
        """The end cells of each side's open lines, if the evaluation is their difference."""
        return None

    def adjusted(self, changed: GameSpec) -> GameSpec:
        """`changed`, which differs from this spec in one value, with dependent values updated."""
        return changed

    @abstractmethod
    def paint_board(self, surface: pygame.Surface, grid: Grid) -> None:
        """Paints the empty board over all of `surface`."""

    @abstractmethod
    def piece(self, content: Cell) -> str: ...

    @abstractmethod
    def last_mark(self, side: Side) -> str:
        """The mark on the piece that `side` has just played."""

    @abstractmethod
    def move_mark(self, side: Side) -> str:
        """The mark on each of the `marked_cells`."""

    def mark_label(self, position: Position, cell: int) -> str:
        """A few letters that stand in the place of a cell's mark, to say why it is marked."""
        return ""

    def move_at(self, position: Position, cell: int) -> int:
        """The move that a click on `cell` stands for: another cell, in a game where pieces fall."""
        return cell

    def marked_cells(self, position: Position) -> list[int]:
        """The cells whose marks tell the side to move where it may play."""
        return [move for move in position.legal_moves() if move != position.pass_move]
