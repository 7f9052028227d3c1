"""Routes the pointer and the keys to whatever the last frame drew."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass

import pygame

from plyground.ui.kit.editor import CHORD, Editor
from plyground.ui.kit.layout import Box, Point
from plyground.ui.kit.theme import CONTROL, GAP

ACTIVATING_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)
_FOCUS_STEPS = {pygame.K_UP: -1, pygame.K_LEFT: -1, pygame.K_DOWN: 1, pygame.K_RIGHT: 1}
_SAME_SPOT = 4
"""Points that a hand may stray between the halves of a double click."""
_PAGE_STEPS = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}
_NOT_TYPED = (*ACTIVATING_KEYS[:2], pygame.K_UP, pygame.K_DOWN, pygame.K_F1, pygame.K_F2)
"""These keep their meaning inside a text field."""


def chord(key: int) -> int:
    """The key with Ctrl or Command."""
    return key | CHORD


@dataclass
class Scroll:
    """How far a region is scrolled. Its owner keeps it from frame to frame."""

    offset: float = 0
    content: float = 0
    box: Box | None = None

    @property
    def limit(self) -> float:
        return max(self.content - self.box.h, 0) if self.box else 0

    def move(self, distance: float) -> None:
        self.offset = max(0, min(self.offset + distance, self.limit))

    def reveal(self, box: Box) -> None:
        if self.box is not None:
            self.move(min(box.top - GAP - self.box.top, 0))
            self.move(max(box.bottom + GAP - self.box.bottom, 0))

    def reveal_span(self, top: float, height: float) -> None:
        """`top` is measured from the top of the content."""
        if self.box is not None:
            self.offset = max(min(self.offset, top), top + height - self.box.h)


@dataclass
class Control:
    """Something on screen that answers to the user."""

    label: str
    box: Box
    key: str = ""
    """Tells it from the others from frame to frame. The label serves if there is none."""
    enabled: bool = True
    focusable: bool = True
    is_default: bool = False
    """It takes the keys until the user moves the focus."""
    shortcuts: tuple[int, ...] = ()
    activate: Callable[[], object] | None = None
    click: Callable[[Point], object] | None = None
    drag: Callable[[Point], object] | None = None
    press_key: Callable[[int], bool] | None = None
    """Says whether it used the key."""
    wheel: Callable[[Point, float], object] | None = None
    """Is given the pointer and the notches."""
    part_at: Callable[[Point], Hashable] | None = None
    """For a control whose look depends on where the pointer is within it."""
    scroll: Scroll | None = None
    editor: Editor | None = None
    """A text field's. A click gives it the keyboard too."""

    def __post_init__(self) -> None:
        self.key = self.key or self.label

    def is_at(self, point: Point) -> bool:
        in_view = self.scroll is None or not self.scroll.box or self.scroll.box.collidepoint(point)
        return in_view and self.box.collidepoint(point)


@dataclass(frozen=True)
class State:
    hovered: bool
    pressed: bool
    focused: bool


class Controls:
    """Each event method says whether the window needs drawing again."""

    def __init__(self) -> None:
        self.all: list[Control] = []
        self.scrolls: list[Scroll] = []
        self.pointer: Point | None = None
        self.pressed: str | None = None
        self.focus: str | None = None
        """A click outside a text field hands the keys back to the default control."""
        self._hover: tuple[str, Hashable] | None = None
        self._last_press: tuple[Point, str | None] = (0, 0), None

    def clear(self) -> None:
        """Forgets what was drawn so far: a frame begins, or a dialog covers it."""
        self.all, self.scrolls = [], []

    def add(self, control: Control) -> State:
        self.all.append(control)
        hovered = control.enabled and self.hovered == control.key
        pressed = self.pressed == control.key and (hovered or control.drag is not None)
        return State(hovered, pressed, self.focus == control.key)

    @property
    def hovered(self) -> str | None:
        return self._hover[0] if self._hover else None

    @property
    def typing_in(self) -> Control | None:
        control = self._find(self.focus)
        return control if control is not None and control.editor is not None else None

    def move_pointer(self, point: Point | None) -> bool:
        self.pointer = point
        held = self._find(self.pressed)
        if point is not None and held is not None and held.drag is not None:
            held.drag(point)
            return True
        return self.refresh_hover()

    def refresh_hover(self) -> bool:
        before, self._hover = self._hover, None
        if self.pointer is not None and (control := self._at(self.pointer)) is not None:
            self._hover = control.key, control.part_at(self.pointer) if control.part_at else None
        return self._hover != before

    def press(self, point: Point, is_double: bool = False) -> bool:
        """The second half of a double click spares whatever the first has put in its way."""
        self.pressed = self.focus = None
        self.move_pointer(point)
        control = self._at(point)
        spot, earlier = self._last_press
        if is_double and math.dist(spot, point) < _SAME_SPOT and self.hovered != earlier:
            return True
        self._last_press = point, self.hovered
        if control is not None and control.enabled:
            self.pressed = control.key
            self.focus = control.key if control.editor is not None else None
            if control.drag is not None:
                control.drag(point)
        return True

    def release(self, point: Point) -> bool:
        control, self.pressed = self._find(self.pressed), None
        if control is not None and control is self._at(point):
            if control.click is not None:
                control.click(point)
            elif control.activate is not None:
                control.activate()
        return True

    def turn_wheel(self, notches: float) -> bool:
        if self.pointer and (control := self._at(self.pointer)) and control.wheel:
            control.wheel(self.pointer, notches)
            return True
        for scroll in reversed(self.scrolls):
            if scroll.box and self.pointer and scroll.box.collidepoint(self.pointer):
                scroll.move(-notches * CONTROL)
                return True
        return False

    def press_key(self, key: int, shift: bool = False) -> bool:
        editor = field.editor if (field := self.typing_in) else None
        if editor is not None and editor.composition:
            return True  # The input method has it.
        if key == pygame.K_TAB:
            return self._move_focus(-1 if shift else 1)
        if editor is not None and key not in _NOT_TYPED:
            editor.press_key(key, shift)
            self.focus = None if key == pygame.K_ESCAPE else self.focus
            return True
        if field is not None and key in ACTIVATING_KEYS and field.activate is None:
            self.focus = None
            return True
        focused = self._find(self.focus) or self._default()
        if focused is not None:
            if focused.press_key is not None and focused.press_key(key):
                self.focus = focused.key
                return True
            if key in ACTIVATING_KEYS and focused.activate is not None:
                focused.activate()
                return True
        for control in self.all:
            if control.enabled and key in control.shortcuts and control.activate is not None:
                control.activate()
                return True
        if key in _PAGE_STEPS and self.scrolls:
            scroll = self.scrolls[-1]
            scroll.move(_PAGE_STEPS[key] * (scroll.box.h - CONTROL if scroll.box else 0))
            return True
        return key in _FOCUS_STEPS and self._move_focus(_FOCUS_STEPS[key])

    def _move_focus(self, step: int) -> bool:
        # A control that has just been disabled still marks the place in the order.
        order = [c for c in self.all if c.focusable and (c.enabled or c.key == self.focus)]
        keys = [control.key for control in order]
        if not order:
            return False
        if self.focus in keys:
            target = order[(keys.index(self.focus) + step) % len(order)]
        else:
            target = self._default() or order[min(step, 0)]
        self.focus = target.key
        if target.scroll is not None:
            target.scroll.reveal(target.box)
        return True

    def _default(self) -> Control | None:
        return next((c for c in self.all if c.is_default and c.enabled), None)

    def _find(self, key: str | None) -> Control | None:
        return next((c for c in self.all if c.key == key and c.enabled), None)

    def _at(self, point: Point) -> Control | None:
        return next((c for c in reversed(self.all) if c.is_at(point)), None)
