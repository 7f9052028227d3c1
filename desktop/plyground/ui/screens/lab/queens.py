"""The lab's view of N-queens."""

from functools import partial
from itertools import combinations

import pygame

from plyground.climbing.problem import Queens, Rng
from plyground.climbing.queens import PRESET, table
from plyground.ui.components.charts import polyline
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Box, Control, Frame, Point, sprites
from plyground.ui.kit.inputs import slider_row
from plyground.ui.kit.theme import FIRST, ON_SIDE, SECOND, Style, hex_code, mix
from plyground.ui.screens.lab.problem_view import KEY, ProblemView

SIZES = range(4, 17)
_HORIZONTAL = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
_VERTICAL = {pygame.K_UP: -1, pygame.K_DOWN: 1}


class QueensView(ProblemView):
    title = N_("Queens")
    explanation = N_(
        "h counts the pairs that attack each other. A square shows h after its column's queen "
        "moves there. Drag a queen to move it."
    )
    preset = PRESET
    _column, _is_dragging = 0, False

    def problem(self, state: tuple[int, ...]) -> Queens:
        (queens := Queens(len(state))).set_state(state)
        return queens

    def options(self, frame: Frame, column: Box, start: tuple[int, ...]) -> None:
        n = len(start)
        slider_row(frame, column, _("Board"), SIZES, n, partial(self._resize, n), f"{n}×{n}", "n")

    def draw(self, frame: Frame, box: Box, states: list[tuple[int, ...]], at: int) -> None:
        theme, rows, queens = frame.theme, states[at], self.problem(states[at])
        n, figures = len(rows), table(queens)
        pitch = int(min(box.size) * frame.scale / n) / frame.scale
        board, self._column = box.centred(n * pitch, n * pitch), min(self._column, n - 1)
        self._is_dragging &= frame.controls.pressed == KEY

        def drag(point: Point) -> None:
            offsets = point[0] - board.x, point[1] - board.y
            col, row = (max(0, min(int(offset // pitch), n - 1)) for offset in offsets)
            self._column, self._is_dragging = self._column if self._is_dragging else col, True
            self._move(rows, row)

        control = Control(_("Board"), board, KEY, drag=drag, press_key=partial(self._press, rows))
        has_focus = frame.add(control, ring=None).focused
        best = min(h for row in figures for h in row if h is not None)
        squares = [(square, *divmod(index, n)) for index, square in enumerate(board.grid(n, n, 0))]
        shades = theme.raised, theme.background
        for square, row, col in squares:
            frame.fill(square, shades[(row + col) % 2], 0)
        _attack_lines(frame, board, rows)
        for square, row, col in squares:
            if (h := figures[row][col]) is None:
                continue
            is_best = h == best <= queens.h
            frame.fill(square.inset(pitch * 0.26), shades[(row + col) % 2], pitch / 5)
            if is_best and best < queens.h:
                frame.fill(square.inset(pitch * 0.1), theme.accent, pitch / 6)
            elif is_best:
                frame.outline(square.inset(pitch * 0.1), theme.accent, pitch / 6)
            ink = theme.on_accent if is_best and best < queens.h else theme.muted
            frame.text(str(h), square, Style(max(pitch * 0.3, 11), is_best), ink, "centre")
        before = states[max(at - 1, 0)]
        for col, row in enumerate(rows):
            square = Box(board.x + col * pitch, board.y + row * pitch, pitch, pitch)
            is_attacked = bool(queens.conflicts(col, row))
            frame.put(sprites.emblem(_queen(is_attacked), frame.px(pitch)), square.center)
            if (has_focus and col == self._column) or (not has_focus and row != before[col]):
                frame.outline(square.inset(1), theme.text, pitch / 6)

    def _press(self, rows: tuple[int, ...], key: int) -> bool:
        if key in _HORIZONTAL:
            self._column = (self._column + _HORIZONTAL[key]) % len(rows)
        elif key in _VERTICAL:
            self._move(rows, (rows[self._column] + _VERTICAL[key]) % len(rows))
        return key in _HORIZONTAL or key in _VERTICAL

    def _move(self, rows: tuple[int, ...], row: int) -> None:
        if row != rows[self._column]:
            self.begin((*rows[: self._column], row, *rows[self._column + 1 :]))

    def _resize(self, before: int, n: int) -> None:
        if n != before:
            (queens := Queens(n)).randomize(Rng())
            self.begin(queens.state)


def _queen(is_attacked: bool) -> str:
    """The SVG of a queen, whose crown is filled if it is safe."""
    crown = sprites.icon_shapes("crown", ON_SIDE, filled=not is_attacked)
    disc = f'<circle cx="50" cy="50" r="38" fill="{hex_code(SECOND if is_attacked else FIRST)}"/>'
    return f'{disc}<g transform="translate(27.2 26.5) scale(1.9)">{crown}</g>'


def _attack_lines(frame: Frame, board: Box, rows: tuple[int, ...]) -> None:
    pitch, colour = board.w / len(rows), mix(SECOND, frame.theme.raised, 0.35)
    for a, b in combinations(range(len(rows)), 2):
        if abs(rows[a] - rows[b]) in (0, b - a):
            ends = [
                (board.x + (c + 0.5) * pitch, board.y + (rows[c] + 0.5) * pitch) for c in (a, b)
            ]
            (left, top), (right, bottom) = map(min, *ends), map(max, *ends)
            polyline(frame, Box(left, top, right - left, bottom - top).inset(-2), ends, colour)
