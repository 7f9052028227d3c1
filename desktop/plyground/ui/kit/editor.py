"""The editing state of a one-line text field."""

import unicodedata
from collections.abc import Callable

import pygame

from plyground.ui.platform import clipboard

CHORD = 1 << 29
"""The bit that is set in the code of a key pressed with Ctrl or Command."""


class Editor:
    """A line of text, with a selection from `anchor` to `caret` and an input method's text."""

    max_length = 1000
    line_keys: tuple[int, ...] = ()
    """Those of Enter, Up and Down that it uses. In a single line they work the window."""

    def __init__(self, text: str = "", on_change: Callable[[str], object] | None = None) -> None:
        self._on_change = on_change
        self.set(text)

    @property
    def shown(self) -> str:
        """The text with the input method's composition, such as an unfinished Hangul syllable."""
        return self.text[: self.caret] + self.composition + self.text[self.caret :]

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    def set(self, text: str) -> None:
        self.text, self.composition = text, ""
        self.caret = self.anchor = len(text)

    def type(self, text: str) -> None:
        """Inserts `text` in place of the selection."""
        start, end = self.selection
        room = max(self.max_length - len(self.text) + end - start, 0)
        before = unicodedata.normalize("NFC", self.text[:start] + self._cleaned(text[:room]))
        self.text, self.composition = before + self.text[end:], ""
        self.caret = self.anchor = len(before)
        self._changed()

    def compose(self, text: str) -> None:
        if text and self.anchor != self.caret:
            self.type("")
        self.composition = text
        self._changed()

    def finish(self) -> None:
        """Commits the composition, as when the field loses the focus."""
        if self.composition:
            self.type(self.composition)

    def move(self, caret: int, selecting: bool = False) -> None:
        self.caret = max(0, min(caret, len(self.text)))
        self.anchor = self.anchor if selecting else self.caret

    def press_key(self, key: int, shift: bool) -> None:
        start, end = self.selection
        collapses = start < end and not shift
        targets = {
            pygame.K_LEFT: start if collapses else self.caret - 1,
            pygame.K_RIGHT: end if collapses else self.caret + 1,
            pygame.K_HOME: 0,
            pygame.K_END: len(self.text),
        }
        if key in targets:
            self.move(targets[key], shift)
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if start == end:
                self.move(self.caret + (1 if key == pygame.K_DELETE else -1), selecting=True)
            self.type("")
        elif key == CHORD | pygame.K_a:
            self.anchor, self.caret = 0, len(self.text)
        elif key == CHORD | pygame.K_v:
            self.type(clipboard.get().strip())
        elif key in (CHORD | pygame.K_c, CHORD | pygame.K_x) and start < end:
            is_copied = clipboard.put(self.text[start:end])
            if is_copied and key == CHORD | pygame.K_x:
                self.type("")

    def _cleaned(self, text: str) -> str:
        return "".join(letter if letter.isprintable() else " " for letter in text)

    def _changed(self) -> None:
        if self._on_change is not None:
            self._on_change(self.shown)
