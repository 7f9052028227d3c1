"""The board editor, which puts pieces down and takes them off in any order."""

from collections.abc import Callable
from functools import partial

import pygame

from plyground.errors import PlygroundError
from plyground.games import Cell, Position, Side, new_game
from plyground.games.arranging import arranged
from plyground.spec import Cells
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.components.board_layout import SPACE
from plyground.ui.i18n import _
from plyground.ui.kit import Action, Box, Frame, Scroll
from plyground.ui.kit.buttons import button_row
from plyground.ui.kit.inputs import FORM_ROW, segments
from plyground.ui.kit.theme import CONTROL, GAP, PAD, SMALL


class BoardEditor:
    """The cells being edited. `result` is the position that they make, or why they make none."""

    def __init__(self, position: Position) -> None:
        self._start, self._view = position.copy(), view_for(position.spec)
        self._brush, self._to_move = Cell.FIRST, position.to_move or Side.FIRST
        self._scroll = Scroll()
        self._set(position.cells())

    def paint(self, cell: int) -> None:
        """Puts the chosen piece on `cell`, or takes it off if it is there already."""
        cells = bytearray(self.cells)
        cells[cell] = Cell.EMPTY if cells[cell] == self._brush else self._brush
        self._set(bytes(cells))

    def draw_board(self, frame: Frame, box: Box, board: Board) -> None:
        board.draw(frame, box, self._start.initial(), Marks(cells=self.cells), self.paint)

    def draw(self, frame: Frame, panel: Box, finish: Callable[[Position | None], object]) -> None:
        """Draws the panel. `finish` is given the position, or None if the user cancels."""
        footer = panel.take_bottom(CONTROL, SPACE)
        with frame.scrolling(self._scroll, frame.panel(panel), "editor") as column:
            self._draw_choices(frame, column)
        result = self.result if isinstance(self.result, Position) else None
        actions = [
            Action(_("Cancel"), partial(finish, None), "x", shortcuts=(pygame.K_ESCAPE,)),
            Action(_("Done"), partial(finish, result), "check", bool(result), True, (pygame.K_e,)),
        ]
        button_row(frame, footer, actions)

    def _draw_choices(self, frame: Frame, column: Box) -> None:
        view = self._view
        sides = {side: view.side_name(side) for side in Side}
        names = {Cell.of(side): name for side, name in sides.items()} | {Cell.BLOCKED: _("Blocked")}
        brushes = {content: names[content] for content in view.contents} | {Cell.EMPTY: _("Empty")}
        frame.note(_("A click on the board puts down:"), column)
        row = column.take_top(FORM_ROW + GAP / 2, PAD).take_bottom(FORM_ROW)
        segments(frame, row, "brush", brushes, self._brush, partial(setattr, self, "_brush"))
        frame.note(_("To move"), column)
        row = column.take_top(FORM_ROW + GAP / 2, PAD).take_bottom(FORM_ROW)
        to_move = self.result.to_move if isinstance(self.result, Position) else None
        segments(frame, row, "turn", sides, to_move or self._to_move, self._set_turn)
        actions = [
            Action(_("Empty the board"), partial(self._set, bytes(len(self.cells))), "eraser"),
            Action(_("As at the start"), lambda: self._set(self._first_cells()), "rotate-ccw"),
        ]
        button_row(frame, column.take_top(CONTROL, GAP), actions)
        if isinstance(self.result, PlygroundError):
            frame.paragraph(words.cause(self.result), column, SMALL, frame.theme.danger)

    def _first_cells(self) -> bytes:
        """The cells of a new game, without those that an earlier edit has blocked in the spec."""
        spec = self._view.spec
        cleared = {option.key: "" for option in spec.options if isinstance(option, Cells)}
        return new_game(spec.replace(**cleared)).cells()

    def _set_turn(self, side: Side) -> None:
        self._to_move = side
        self._set(self.cells)

    def _set(self, cells: bytes) -> None:
        self.cells, start = cells, self._start
        self.result: Position | PlygroundError = start
        if (cells, self._to_move) != (start.cells(), start.to_move or Side.FIRST):
            try:
                self.result = arranged(start, cells, self._to_move)
            except PlygroundError as error:
                self.result = error
