"""The board widget: pointer input, the keyboard's cursor, and animation between positions."""

import math
from collections.abc import Callable, Collection, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import pygame

from plyground.games import Cell, Position, Side
from plyground.games.scoring import Count, Estimate
from plyground.ui.boards import overlay
from plyground.ui.boards.painter import BORDER, LABEL_BORDER, Painter
from plyground.ui.i18n import _
from plyground.ui.kit import Box, Control, Frame, Point
from plyground.ui.kit.controls import ACTIVATING_KEYS, Controls
from plyground.ui.kit.theme import ANIMATION_SECONDS, THEMES

KEY = "board"
PREVIEW_OPACITY = 0.5
CROPPED_BORDER, MAX_CROPPED_PITCH = 0.85, 76
"""The room for the border around part of a board, in cells, and its largest cell in points."""
PICTURE_POINTS, PICTURE_SCALE = 600, 2
_ARROWS = {
    pygame.K_UP: (-1, 0),
    pygame.K_DOWN: (1, 0),
    pygame.K_LEFT: (0, -1),
    pygame.K_RIGHT: (0, 1),
}


@dataclass(frozen=True)
class Marks:
    """The overlays to draw on a board, besides its pieces."""

    offers_moves: bool = False
    """Whether to mark the legal moves and preview a piece under the pointer."""
    hint: int | None = None
    count: Count | None = None
    estimate: Estimate | None = None
    shapes: Mapping[int, str] = field(default_factory=dict)
    """A record's markup, by its SGF property names."""
    labels: Mapping[int, str] = field(default_factory=dict)
    ghosts: Mapping[int, Side] = field(default_factory=dict)
    """Translucent pieces, for the first moves of variations."""
    tags: Mapping[int, overlay.Tag] = field(default_factory=dict)
    """Figures on moves. They take the place of any other mark on their cells."""
    line: Sequence[int] = ()
    """Moves to show as numbered pieces, in place of all other marks."""
    numbers: Mapping[int, tuple[int, Side]] = field(default_factory=dict)
    """The number and the side of the move that put a piece on a cell."""
    area: Collection[int] = ()
    """Cells to light up."""
    view: tuple[range, range] | None = None
    """The rows and the columns to show, if not the whole board."""
    cells: bytes | None = None
    """Cells to draw instead of the position's own, while a position is being set up."""


def _cropped(box: Box, position: Position, view: tuple[range, range] | None) -> tuple[Box, Box]:
    """The box of a board so large that its `view` fills `box`, and the part of it to show."""
    if view is None:
        return box, box
    (rows, cols), border = view, CROPPED_BORDER
    pitch = min(
        box.w / (len(cols) + 2 * border), box.h / (len(rows) + 2 * border), MAX_CROPPED_PITCH
    )
    size = max(position.rows, position.cols) * pitch
    edge = max(size * BORDER / (1 - 2 * BORDER), LABEL_BORDER)

    def span(lines: range, count: int) -> tuple[float, float]:
        start = edge + lines.start * pitch if lines.start else 0
        return start, (edge + lines.stop * pitch + edge * (lines.stop == count)) - start

    (top, height), (left, width) = span(rows, position.rows), span(cols, position.cols)
    window = box.centred(width, height)
    return Box(window.x - left, window.y - top, size + 2 * edge, size + 2 * edge), window


def _without_overlaps(marks: Marks, pointed_at: int | None) -> Marks:
    """The marks with one at most on each cell, or else only the line that is asked for."""
    tag = None if pointed_at is None else marks.tags.get(pointed_at)
    if line := marks.line or (tag.line if tag and tag.line[1:] else ()):
        return Marks(line=line)
    taken = {*marks.tags, marks.hint}
    labels, shapes, ghosts = (
        _without(m, taken) for m in (marks.labels, marks.shapes, marks.ghosts)
    )
    numbers = _without(marks.numbers, {*labels, *shapes})
    tags = _without(marks.tags, {marks.hint})
    return replace(marks, tags=tags, labels=labels, shapes=shapes, ghosts=ghosts, numbers=numbers)


def _without(marks: Mapping[int, Any], cells: Container[int | None]) -> dict[int, Any]:
    return {cell: mark for cell, mark in marks.items() if cell not in cells}


def board_picture(position: Position, marks: Marks, scale: float = PICTURE_SCALE) -> pygame.Surface:
    """An image of the board and its coordinates, for export."""
    side = round(PICTURE_POINTS * scale)
    frame = Frame((side, side), scale, THEMES["light"], Controls(), 0, motion=False)
    Board().draw(frame, frame.bounds, position, marks)
    picture = pygame.Surface((side, side), depth=32)
    frame.display_list.paint(picture)
    return picture.subsurface(Painter(frame, frame.bounds, position, labelled=True).grid.rect)


class Board:
    """A board widget, which animates the change from the position that it drew last."""

    def __init__(self) -> None:
        self._cursor = 0
        self._before = self._shown = b""
        self._changed_at = -math.inf
        self._shape = 0, 0
        self._window, self._view = Box(0, 0, 0, 0), (range(0), range(0))

    def draw(
        self,
        frame: Frame,
        box: Box,
        position: Position,
        marks: Marks,
        choose: Callable[[int], object] | None = None,
        is_default: bool = True,
        wheel: Callable[[Point, float], object] | None = None,
    ) -> None:
        """Draws the board. `choose` is called with the cell that the user picks, legal or not."""
        whole, self._window = _cropped(box, position, marks.view)
        self._view = marks.view or (range(position.rows), range(position.cols))
        with frame.clipped(self._window):
            self._draw(frame, whole, position, marks, choose, is_default, wheel)

    def _draw(
        self,
        frame: Frame,
        box: Box,
        position: Position,
        marks: Marks,
        choose: Callable[[int], object] | None,
        is_default: bool,
        wheel: Callable[[Point, float], object] | None,
    ) -> None:
        painter = Painter(frame, box, position, labelled=True)
        painter.light_up(marks.area)
        cells, side = marks.cells or position.cells(), position.to_move
        age = self._age(frame, position, cells)
        self._move_cursor(0, 0)
        move_at = partial(painter.view.move_at, position) if marks.offers_moves else int
        pick = choose and (lambda cell: choose(move_at(cell)))
        target, has_focus = None, False
        if pick or marks.tags:
            target, has_focus = self._add_control(frame, painter, pick, is_default, wheel)
        marks = _without_overlaps(marks, None if target is None else move_at(target))
        last = next((move for move in position.moves[-1:] if move != position.pass_move), None)
        if marks.count is not None:
            painter.count(marks.count)
        elif age < 1:
            painter.transition(self._before, cells, last, age)
            frame.redraw_in(0)
        else:
            painter.pieces(cells)
            if last is not None and last not in {*marks.shapes, *marks.labels, *marks.numbers}:
                painter.last_move(last, Cell(cells[last]))
        if marks.estimate is not None:
            painter.estimate(marks.estimate)
        painter.annotations(
            marks.shapes, marks.labels, marks.ghosts, marks.count.dead if marks.count else ()
        )
        if age < 2 and position.winning_cells():
            frame.redraw_in(0)
        painter.winning_line(min(age - 1, 1))
        if marks.offers_moves and side is not None:
            if age >= 1 and not marks.tags:
                painter.moves(side, leaving_out=marks.hint)
            if target is not None and position.why_illegal(target := move_at(target)) is None:
                painter.mark(painter.view.piece(Cell.of(side)), [target], PREVIEW_OPACITY)
        if age >= 1:
            overlay.draw_tags(painter, marks.tags)
        overlay.draw_numbers(painter, marks.numbers, as_pieces=False)
        overlay.draw_numbers(painter, overlay.numbers_of(marks.line, position), as_pieces=True)
        if marks.hint is not None and marks.hint != position.pass_move:
            painter.hint(marks.hint)
        if has_focus:
            painter.cursor(self._cursor)

    def _age(self, frame: Frame, position: Position, cells: bytes) -> float:
        """The time since the position changed, in lengths of an animation."""
        shape = position.rows, position.cols
        if shape != self._shape:
            self._shape, self._shown, self._changed_at = shape, cells, -math.inf
            self._cursor = position.rows // 2 * position.cols + position.cols // 2
        elif cells != self._shown:
            self._before, self._shown, self._changed_at = self._shown, cells, frame.now
        return (frame.now - self._changed_at) / ANIMATION_SECONDS if frame.motion else math.inf

    def _add_control(
        self,
        frame: Frame,
        painter: Painter,
        choose: Callable[[int], object] | None,
        is_default: bool,
        wheel: Callable[[Point, float], object] | None,
    ) -> tuple[int | None, bool]:
        """Adds the board's control. Returns the target cell, and whether it has the focus."""
        grid, scale = painter.grid, frame.scale

        def cell_at(point: Point) -> int | None:
            return grid.cell_at((point[0] * scale, point[1] * scale))

        def click(point: Point) -> None:
            if choose and (cell := cell_at(point)) is not None:
                self._cursor = cell
                choose(cell)

        control = Control(
            _("Board"),
            Box(frame.points(grid.field).clip(self._window)),
            KEY,
            click=click,
            part_at=cell_at,
        )
        control.wheel, control.focusable = wheel, choose is not None
        if choose is not None:
            control.is_default = is_default
            control.press_key = partial(self._press_key, frame, choose)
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
        self._move_cursor(*_ARROWS[key])
        return True

    def _move_cursor(self, down: int, right: int) -> None:
        """Moves the keyboard's cursor, and keeps it on the part of the board that is shown."""
        (rows, cols), (row, col) = self._view, divmod(self._cursor, self._shape[1])
        row, col = max(rows[0], min(row + down, rows[-1])), max(cols[0], min(col + right, cols[-1]))
        self._cursor = row * self._shape[1] + col
