"""The board as a control: the pointer, the keyboard's cursor, and motion between positions."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import pygame

from plyground.games import Cell, Position, Side
from plyground.games.scoring import Count, Estimate
from plyground.search import SearchResult
from plyground.ui.boards import overlay
from plyground.ui.boards.painter import Painter
from plyground.ui.i18n import _
from plyground.ui.kit.controls import ACTIVATING_KEYS, Control, Controls
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box, Point
from plyground.ui.kit.theme import MOTION, THEMES

KEY = "board"
PREVIEW_OPACITY = 0.5
PICTURE_POINTS, PICTURE_SCALE = 600, 2
_ARROWS = {
    pygame.K_UP: (-1, 0),
    pygame.K_DOWN: (1, 0),
    pygame.K_LEFT: (0, -1),
    pygame.K_RIGHT: (0, 1),
}


@dataclass(frozen=True)
class Marks:
    """What to show besides the pieces."""

    offers_moves: bool = False
    """A person is to move: show where, and a preview under the pointer."""
    hint: int | None = None
    count: Count | None = None
    estimate: Estimate | None = None
    shapes: Mapping[int, str] = field(default_factory=dict)
    """A record's marks, by their names in SGF."""
    labels: Mapping[int, str] = field(default_factory=dict)
    ghosts: Mapping[int, Side] = field(default_factory=dict)
    """The first moves of variations."""
    thought: SearchResult | None = None
    """A search in this position: its candidates and the line that it expects."""
    numbered: Sequence[tuple[int, Side]] = ()
    """Moves, to be numbered in their order."""
    cells: bytes | None = None
    """In place of the position's own, while they are being arranged."""

    def has(self, cell: int) -> bool:
        return cell in self.shapes or cell in self.labels


def board_picture(position: Position, marks: Marks) -> pygame.Surface:
    """The board alone, with its coordinates, for a file."""
    side = PICTURE_POINTS * PICTURE_SCALE
    frame = Frame((side, side), PICTURE_SCALE, THEMES["light"], Controls(), 0, motion=False)
    Board().draw(frame, frame.bounds, position, marks)
    picture = pygame.Surface((side, side), depth=32)
    frame.display_list.paint(picture)
    return picture.subsurface(Painter(frame, frame.bounds, position, labelled=True).grid.rect)


class Board:
    """Animates whatever differs from the position that it drew last."""

    def __init__(self) -> None:
        self._cursor = 0
        self._before = self._shown = b""
        self._changed_at = -math.inf
        self._shape = 0, 0

    def draw(
        self,
        frame: Frame,
        box: Box,
        position: Position,
        marks: Marks,
        choose: Callable[[int], object] | None = None,
        is_default: bool = True,
    ) -> None:
        """`choose` is given the cell that the user picks, legal or not."""
        painter = Painter(frame, box, position, labelled=True)
        cells, side = marks.cells or position.cells(), position.to_move
        age = self._age(frame, position, cells)
        meant = partial(painter.view.move_at, position) if marks.offers_moves else int
        pick = choose and (lambda cell: choose(meant(cell)))
        aimed, has_focus = self._take_input(frame, painter, pick, is_default)
        last = next((move for move in position.moves[-1:] if move != position.pass_move), None)
        if marks.count is not None:
            painter.count(marks.count)
        elif age < 1:
            painter.transition(self._before, cells, last, age)
            frame.redraw_in(0)
        else:
            painter.pieces(cells)
            if (
                last is not None
                and cells[last] in (Cell.FIRST, Cell.SECOND)
                and not marks.has(last)
            ):
                mover = Side.FIRST if cells[last] == Cell.FIRST else Side.SECOND
                painter.mark(painter.view.last_mark(mover), [last])
        if marks.estimate is not None:
            painter.estimate(marks.estimate)
        painter.annotations(marks.shapes, marks.labels, marks.ghosts)
        if age < 2 and position.winning_cells():
            frame.redraw_in(0)
        painter.winning_line(min(age - 1, 1))
        if marks.offers_moves and side is not None:
            if age >= 1 and marks.thought is None:
                painter.moves(side, leaving_out=marks.hint)
            if aimed is not None and position.why_illegal(aimed := meant(aimed)) is None:
                painter.mark(painter.view.piece(Cell.of(side)), [aimed], PREVIEW_OPACITY)
        if marks.thought is not None and age >= 1:
            overlay.thought(painter, marks.thought)
        overlay.numbers(painter, marks.numbered)
        if marks.hint is not None and marks.hint != position.pass_move:
            painter.hint(marks.hint)
        if has_focus:
            painter.cursor(self._cursor)

    def _age(self, frame: Frame, position: Position, cells: bytes) -> float:
        """How long ago the position changed, in animations."""
        shape = position.rows, position.cols
        if shape != self._shape:
            self._shape, self._shown, self._changed_at = shape, cells, -math.inf
            self._cursor = position.rows // 2 * position.cols + position.cols // 2
        elif cells != self._shown:
            self._before, self._shown, self._changed_at = self._shown, cells, frame.now
        return (frame.now - self._changed_at) / MOTION if frame.motion else math.inf

    def _take_input(
        self,
        frame: Frame,
        painter: Painter,
        choose: Callable[[int], object] | None,
        is_default: bool,
    ) -> tuple[int | None, bool]:
        """Returns the cell that the user aims at, and whether they aim with the keyboard."""
        if choose is None:
            return None, False
        grid, scale = painter.grid, frame.scale

        def cell_at(point: Point) -> int | None:
            return grid.cell_at((point[0] * scale, point[1] * scale))

        def click(point: Point) -> None:
            if (cell := cell_at(point)) is not None:
                self._cursor = cell
                choose(cell)

        control = Control(
            _("Board"),
            frame.points(grid.field),
            KEY,
            is_default=is_default,
            click=click,
            press_key=partial(self._press_key, frame, choose),
            part_at=cell_at,
        )
        state = frame.add(control, ring=None)
        if state.focused:
            return self._cursor, True
        pointer = frame.controls.pointer
        return cell_at(pointer) if state.hovered and pointer else None, False

    def _press_key(self, frame: Frame, choose: Callable[[int], object], key: int) -> bool:
        if key not in _ARROWS and key not in ACTIVATING_KEYS:
            return False
        if frame.controls.focus != KEY:
            return True  # The first key only shows where the cursor is.
        if key in ACTIVATING_KEYS:
            choose(self._cursor)
            return True
        (rows, cols), (down, right) = self._shape, _ARROWS[key]
        row, col = divmod(self._cursor, cols)
        self._cursor = max(0, min(row + down, rows - 1)) * cols + max(0, min(col + right, cols - 1))
        return True
