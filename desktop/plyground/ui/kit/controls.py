"""Input routing: sends pointer and key events to the controls that the last frame drew."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass

import pygame

from plyground.ui.kit.editor import CHORD, Editor
from plyground.ui.kit.layout import Box, Point
from plyground.ui.kit.theme import CONTROL, GAP

ACTIVATING_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)
_FOCUS_STEPS = {pygame.K_UP: -1, pygame.K_LEFT: -1, pygame.K_DOWN: 1, pygame.K_RIGHT: 1}
_CLICK_SLOP = 4
"""How far, in points, the pointer may move between the two clicks of a double click."""
_PAGE_STEPS = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}
_NON_EDITING_KEYS = (*ACTIVATING_KEYS[:2], pygame.K_UP, pygame.K_DOWN, pygame.K_F1, pygame.K_F2)
"""The keys that keep their usual meaning inside a text field."""


def chord(key: int) -> int:
    """The code of `key` pressed with Ctrl or Command."""
    return key | CHORD


@dataclass
class Scroll:
    """The scroll position of a region. Its owner keeps it from frame to frame."""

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
        """Scrolls a range into view. `top` is measured from the top of the content."""
        if self.box is not None:
            self.offset = max(min(self.offset, top), top + height - self.box.h)


@dataclass
class Control:
    """An interactive area of the window, with its event handlers."""

    label: str
    box: Box
    key: str = ""
    """The identifier that stays the same from frame to frame. It defaults to the label."""
    enabled: bool = True
    focusable: bool = True
    is_default: bool = False
    """Whether it receives the keys while nothing has the focus."""
    shortcuts: tuple[int, ...] = ()
    activate: Callable[[], object] | None = None
    click: Callable[[Point], object] | None = None
    drag: Callable[[Point], object] | None = None
    press_key: Callable[[int], bool] | None = None
    """The key handler, which returns whether it used the key."""
    wheel: Callable[[Point, float], object] | None = None
    """The wheel handler, which is given the pointer and the number of notches."""
    part_at: Callable[[Point], Hashable] | None = None
    """The hit test of a control that is drawn differently for each part that is hovered."""
    scroll: Scroll | None = None
    editor: Editor | None = None
    """The text of a text field. Only such a control takes the focus when it is clicked."""

    def __post_init__(self) -> None:
        self.key = self.key or self.label

    def contains(self, point: Point) -> bool:
        in_view = self.scroll is None or not self.scroll.box or self.scroll.box.collidepoint(point)
        return in_view and self.box.collidepoint(point)


@dataclass(frozen=True)
class ControlState:
    hovered: bool
    pressed: bool
    focused: bool


class Controls:
    """The controls on screen, with hover and focus. Event methods return whether to redraw."""

    def __init__(self) -> None:
        self.all: list[Control] = []
        self.scrolls: list[Scroll] = []
        self.pointer: Point | None = None
        self.pressed: str | None = None
        self.focus: str | None = None
        """The key of the control that has the keyboard, or None for the default control."""
        self._hover: tuple[str, Hashable] | None = None
        self._last_press: tuple[Point, str | None] = (0, 0), None

    def clear(self) -> None:
        """Removes all controls, when a frame begins or a dialog covers them."""
        self.all, self.scrolls = [], []

    def add(self, control: Control) -> ControlState:
        self.all.append(control)
        hovered = control.enabled and self.hovered == control.key
        pressed = self.pressed == control.key and (hovered or control.drag is not None)
        return ControlState(hovered, pressed, self.focus == control.key)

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
        if self.pointer is not None and (control := self._hit_test(self.pointer)) is not None:
            self._hover = control.key, control.part_at(self.pointer) if control.part_at else None
        return self._hover != before

    def press(self, point: Point, is_double: bool = False) -> bool:
        """Handles a mouse press. A double click ignores a control that its first click opened."""
        self.pressed = self.focus = None
        self.move_pointer(point)
        control = self._hit_test(point)
        spot, earlier = self._last_press
        if is_double and math.dist(spot, point) < _CLICK_SLOP and self.hovered != earlier:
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
        if control is not None and control is self._hit_test(point):
            if control.click is not None:
                control.click(point)
            elif control.activate is not None:
                control.activate()
        return True

    def turn_wheel(self, notches: float) -> bool:
        if self.pointer and (control := self._hit_test(self.pointer)) and control.wheel:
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
        if editor is not None and (key not in _NON_EDITING_KEYS or key in editor.line_keys):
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

    def _hit_test(self, point: Point) -> Control | None:
        return next((c for c in reversed(self.all) if c.contains(point)), None)
