"""A text field of several lines, which wraps and scrolls."""

import re
from bisect import bisect
from collections.abc import Callable

import pygame

from plyground.ui.kit.controls import ACTIVATING_KEYS, Control, Scroll
from plyground.ui.kit.editor import Editor
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box, Point
from plyground.ui.kit.theme import BODY, GAP, PAD, mix

_CARET = 1.5
_LINE_END = re.compile(r"\r\n?")
_UNPRINTABLE = re.compile(r"[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff]")
_ENTER_KEYS = ACTIVATING_KEYS[:2]


class TextArea(Editor):
    max_length = 20_000
    line_keys = (*_ENTER_KEYS, pygame.K_UP, pygame.K_DOWN)

    def __init__(self, text: str, on_change: Callable[[str], object]) -> None:
        super().__init__(text, on_change)
        self.move(0)
        self._scroll, self._revealed = Scroll(), 0
        self._starts = [0]
        """Where each line begins in `shown`, as it was last drawn."""
        self._wrapped: object = None
        self._is_dragged = False
        self._width: Callable[[str], float] = len

    def press_key(self, key: int, shift: bool) -> None:
        row = self._row_of(self.caret)
        if key in _ENTER_KEYS:
            self.type("\n")
        elif key in (pygame.K_HOME, pygame.K_END):
            self.move(self._span(row)[key == pygame.K_END], shift)
        elif key in (pygame.K_UP, pygame.K_DOWN):
            x = self._offset(row, self.caret)
            self.move(self._index_at(row + (1 if key == pygame.K_DOWN else -1), x), shift)
        else:
            super().press_key(key, shift)

    def draw(self, frame: Frame, box: Box, label: str, key: str) -> None:
        """Draws it, with `label` as its placeholder."""
        theme, inside = frame.theme, box.inset(PAD - 2, GAP)
        self._wrap(frame, inside.w - GAP / 2)

        def drag(point: Point) -> None:
            self.finish()
            row = int((point[1] - inside.y + self._scroll.offset) // BODY.line)
            self.move(self._index_at(row, point[0] - inside.x), self._is_dragged)
            self._is_dragged = True

        frame.fill(box, theme.raised)
        state = frame.add(Control(label, Box(box), key, drag=drag, editor=self), ring=None)
        self._is_dragged = state.pressed
        if state.focused or state.hovered:
            frame.outline(
                box, theme.accent if state.focused else mix(theme.raised, theme.muted, 0.5)
            )
        if not self.shown:
            frame.text(label, Box(inside).take_top(BODY.line), BODY, theme.muted)
        caret = self.caret + len(self.composition)
        if self._revealed != caret:
            self._revealed = caret
            self._scroll.reveal_span(self._row_of(caret) * BODY.line, BODY.line)
        for row, line in frame.rows(self._scroll, inside, key, len(self._starts), BODY.line):
            if state.focused:
                self._draw_selection(frame, line, row, caret)
            text = self.shown[slice(*self._span(row))]
            frame.text(text, Box(line.x, line.y, frame.width(text) + GAP, line.h))

    def _draw_selection(self, frame: Frame, line: Box, row: int, caret: int) -> None:
        theme = frame.theme

        def span(start: int, end: int) -> Box:
            left, right = self._offset(row, start), self._offset(row, end)
            return Box(line.x + left, line.y, right - left, line.h)

        frame.fill(span(*self.selection), mix(theme.raised, theme.accent, 0.4), 0)
        frame.fill(span(self.caret, caret).take_bottom(_CARET), theme.accent, 0)
        if row == self._row_of(caret):
            frame.fill(span(caret, caret).take_left(_CARET), theme.text, 0)

    def _wrap(self, frame: Frame, width: float) -> None:
        self._width, shown = lambda text: frame.width(text) - frame.width(""), self.shown
        if self._wrapped == (shown, width, frame.scale):
            return
        self._wrapped, self._starts, at = (shown, width, frame.scale), [], 0
        for paragraph in shown.split("\n"):
            self._starts.append(at)
            end = 0
            for number, line in enumerate(frame.lines(paragraph, width)):
                start = max(paragraph.find(line, end), end)
                self._starts += [at + start] * bool(number)
                end = start + len(line)
            at += len(paragraph) + 1

    def _row_of(self, index: int) -> int:
        return bisect(self._starts, index) - 1

    def _span(self, row: int) -> tuple[int, int]:
        """A line's first index, and the one after its last letter."""
        shown = self.shown
        if row + 1 == len(self._starts):
            return self._starts[row], len(shown)
        start, end = self._starts[row : row + 2]
        return start, end - shown[end - 1 : end].isspace()

    def _offset(self, row: int, index: int) -> float:
        start, end = self._span(row)
        return self._width(self.shown[start : max(start, min(index, end))])

    def _index_at(self, row: int, x: float) -> int:
        if not 0 <= row < len(self._starts):
            return 0 if row < 0 else len(self.text)
        start, end = self._span(row)
        return min(range(start, end + 1), key=lambda index: abs(self._offset(row, index) - x))

    def _cleaned(self, text: str) -> str:
        return _UNPRINTABLE.sub(" ", _LINE_END.sub("\n", text))
