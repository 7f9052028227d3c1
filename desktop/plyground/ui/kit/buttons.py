"""Buttons, alone and in rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from plyground.ui.kit.controls import Control, ControlState
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import GAP, ICON, PAD, STRONG, Colour, mix


@dataclass(frozen=True)
class Action:
    """A command that a button or a menu item shows and runs."""

    label: str
    run: Callable[[], object]
    icon: str | None = None
    enabled: bool = True
    primary: bool = False
    """Whether it is drawn in the accent colour. A panel has one such button."""
    shortcuts: tuple[int, ...] = ()
    key: str = ""
    is_default: bool = False
    other_label: str = ""
    """The label that it has at other times. Room is kept for both, so its row does not shift."""


def tinted(frame: Frame, colour: Colour, state: ControlState) -> Colour:
    """`colour` as it looks in `state`: tinted when hovered, darker when pressed."""
    if state.pressed:
        return mix(colour, (0, 0, 0), 0.16)
    return mix(colour, frame.theme.text, 0.1) if state.hovered else colour


def _add_control(frame: Frame, box: Box, action: Action, focusable: bool = True) -> ControlState:
    control = Control(action.label, box, action.key, action.enabled, focusable, activate=action.run)
    control.is_default, control.shortcuts = action.is_default, action.shortcuts
    return frame.add(control)


def button_width(frame: Frame, action: Action) -> float:
    label_width = max(frame.width(label, STRONG) for label in (action.label, action.other_label))
    return label_width + (ICON + GAP if action.icon else 0) + 2 * PAD


def button(frame: Frame, box: Box, action: Action, with_icon: bool = True) -> None:
    theme = frame.theme
    state = _add_control(frame, box, action)
    fill, ink = (theme.accent, theme.on_accent) if action.primary else (theme.raised, theme.text)
    if not action.enabled:
        fill = mix(theme.raised, theme.background, 0.5)
        ink = mix(fill, theme.muted, 0.5)
    frame.fill(box, tinted(frame, fill, state))
    content = box.inset(GAP / 2, 0)
    if action.icon and with_icon and _has_room_for_icon(frame, box, action):
        content = box.centred(frame.width(action.label, STRONG) + ICON + GAP, box.h)
        frame.icon(action.icon, content.take_left(ICON, GAP).center, ink)
    frame.text(action.label, content, STRONG, ink, "centre")


def _has_room_for_icon(frame: Frame, box: Box, action: Action) -> bool:
    return button_width(frame, action) - PAD <= box.w


def button_row(frame: Frame, box: Box, actions: Sequence[Action]) -> None:
    """Draws equal buttons if they fit, else as wide as their labels, else without icons."""
    boxes = box.columns(len(actions))
    fits = partial(_has_room_for_icon, frame)
    if not all(map(fits, boxes, actions)):
        boxes = box.columns([button_width(frame, action) for action in actions])
    icons = all(map(fits, boxes, actions))
    for slot, action in zip(boxes, actions, strict=True):
        button(frame, slot, action, icons)


def icon_button(
    frame: Frame,
    box: Box,
    action: Action,
    look: Literal["bare", "panel", "step"] = "bare",
    focusable: bool = True,
) -> None:
    """Draws an icon with its label as a tooltip. A `step` button has no tooltip and no focus."""
    theme = frame.theme
    state = _add_control(frame, box, action, focusable and look != "step")
    if look != "bare":
        frame.fill(box, tinted(frame, theme.panel if look == "panel" else theme.raised, state))
    elif state.hovered:
        frame.fill(box, tinted(frame, theme.raised, state) if state.pressed else theme.raised)
    ink = theme.muted if look == "bare" and not state.hovered else theme.text
    if not action.enabled:
        ink = mix(theme.raised, theme.muted, 0.35)
    frame.icon(action.icon or "", box.center, ink, ICON + 3 if look == "bare" else ICON)
    if look != "step" and (state.hovered or state.focused):
        frame.tip = action.label, box
