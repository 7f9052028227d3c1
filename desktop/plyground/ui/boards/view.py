"""What the window must be told about a game. Screens know games only through this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

import pygame

from plyground.games import Cell, Position, Side
from plyground.spec import Spec
from plyground.ui.boards.grid import Grid
from plyground.ui.i18n import _
from plyground.ui.kit.theme import FIRST, SECOND, Colour
from plyground.ui.lessons import Lesson
from plyground.ui.words import Field


@dataclass(frozen=True)
class Rule:
    """A paragraph of a game's rules, and the position that shows it."""

    text: str
    game: str
    moves: str
    shows_moves: bool = False


class BoardView(ABC):
    """One game under one spec. Marks and pieces are SVG shapes on a cell of 100 by 100."""

    title: ClassVar[str]
    sides: ClassVar[tuple[str, str]]
    fields: ClassVar[Mapping[str, Field]]
    """Words for each key of the spec."""
    rules: ClassVar[tuple[Rule, ...]]
    sample: ClassVar[str]
    """Moves of the default game that make a picture of it."""
    opponent: ClassVar[str] = "level:3"
    """Who a newcomer plays against."""
    lessons: ClassVar[tuple[Lesson, ...]] = ()
    """For the explorer."""
    contents: ClassVar[tuple[Cell, ...]] = (Cell.FIRST, Cell.SECOND)
    """What can stand on a cell."""
    rivals: ClassVar[tuple[str, str]] = ("alphabeta:time=0.5", "mcts:time=0.5")
    """Who a newcomer watches."""
    may_pass: ClassVar[bool] = False
    """Whether passing is ever a choice."""
    ink: ClassVar[Colour]
    """For the coordinates in the border."""
    cursor: ClassVar[Colour]
    """Stands out on the cells: for the keyboard's cursor and the hint."""
    colours: ClassVar[tuple[Colour, Colour]] = FIRST, SECOND
    """Of the sides' pieces."""
    letters_below: ClassVar[bool] = False

    def __init__(self, spec: Spec) -> None:
        self.spec = spec

    def side_name(self, side: Side) -> str:
        return _(self.sides[side is Side.SECOND])

    @abstractmethod
    def size_name(self) -> str:
        """The spec in a few letters."""

    def describe(self) -> str:
        """The spec in a line."""
        return self.size_name()

    def margin_name(self, margin: float) -> str:
        """Finishes "Black wins", in a game that counts."""
        return ""

    def resignation_name(self) -> str:
        """Finishes "Black wins", in a game that has a term for a win by resignation."""
        return ""

    def count_name(self, count: int) -> str:
        """What `Position.counts` counts."""
        return ""

    @abstractmethod
    def why_over(self, position: Position) -> str:
        """How the rules have ended a game that nobody resigned or counted."""

    def working(self, position: Position) -> dict[Side, list[tuple[int, int]]] | None:
        """Where the evaluation is one side's lines less the other's: their end cells."""
        return None

    def adjusted(self, changed: Spec) -> Spec:
        """`changed` is this spec with one new value. Custom may tie other values to that one."""
        return changed

    @abstractmethod
    def paint_board(self, surface: pygame.Surface, grid: Grid) -> None:
        """Covers all of `surface` with the empty board."""

    @abstractmethod
    def piece(self, content: Cell) -> str: ...

    @abstractmethod
    def last_mark(self, side: Side) -> str:
        """Lies on the piece that `side` has just played."""

    @abstractmethod
    def move_mark(self, side: Side) -> str:
        """Lies on each of the `marked_cells`."""

    def move_at(self, position: Position, cell: int) -> int:
        """What a click on the cell means. Where pieces fall, that is another cell."""
        return cell

    def marked_cells(self, position: Position) -> list[int]:
        """The cells whose marks tell the side to move where it may play."""
        return [move for move in position.legal_moves() if move != position.pass_move]
