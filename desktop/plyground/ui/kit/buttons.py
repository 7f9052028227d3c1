"""Buttons, alone and in rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from plyground.ui.kit.controls import Control, State
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import GAP, ICON, PAD, STRONG, Colour, mix


@dataclass(frozen=True)
class Action:
    """What a button says and does."""

    label: str
    run: Callable[[], object]
    icon: str | None = None
    enabled: bool = True
    primary: bool = False
    """Drawn in the accent colour: one to a panel."""
    shortcuts: tuple[int, ...] = ()
    key: str = ""
    is_default: bool = False
    other_label: str = ""
    """What it says at other times. It keeps room for both, so that its row stands still."""


def lit(frame: Frame, colour: Colour, state: State) -> Colour:
    """The colour of a surface that is under the pointer or held down."""
    if state.pressed:
        return mix(colour, (0, 0, 0), 0.16)
    return mix(colour, frame.theme.text, 0.1) if state.hovered else colour


def _add(frame: Frame, box: Box, action: Action, focusable: bool = True) -> State:
    return frame.add(
        Control(
            action.label,
            box,
            action.key,
            enabled=action.enabled,
            focusable=focusable,
            is_default=action.is_default,
            shortcuts=action.shortcuts,
            activate=action.run,
        )
    )


def button_width(frame: Frame, action: Action) -> float:
    words = max(frame.width(label, STRONG) for label in (action.label, action.other_label))
    return words + (ICON + GAP if action.icon else 0) + 2 * PAD


def button(frame: Frame, box: Box, action: Action, with_icon: bool = True) -> None:
    theme = frame.theme
    state = _add(frame, box, action)
    face, ink = (theme.accent, theme.on_accent) if action.primary else (theme.raised, theme.text)
    if not action.enabled:
        face = mix(theme.raised, theme.ground, 0.5)
        ink = mix(face, theme.muted, 0.5)
    frame.fill(box, lit(frame, face, state))
    content = box.inset(GAP / 2, 0)
    if action.icon and with_icon and _has_room_for_icon(frame, box, action):
        content = box.centred(frame.width(action.label, STRONG) + ICON + GAP, box.h)
        frame.icon(action.icon, content.take_left(ICON, GAP).center, ink)
    frame.text(action.label, content, STRONG, ink, "centre")


def _has_room_for_icon(frame: Frame, box: Box, action: Action) -> bool:
    return button_width(frame, action) - PAD <= box.w


def button_row(frame: Frame, box: Box, actions: Sequence[Action]) -> None:
    """Equal buttons if they fit; else as wide as their words, and then without icons."""
    boxes = box.columns(len(actions))
    if not all(map(_has_room_for_icon, [frame] * len(actions), boxes, actions)):
        boxes = box.columns([button_width(frame, action) for action in actions])
    icons = all(map(_has_room_for_icon, [frame] * len(actions), boxes, actions))
    for slot, action in zip(boxes, actions, strict=True):
        button(frame, slot, action, icons)


def icon_button(
    frame: Frame,
    box: Box,
    action: Action,
    look: Literal["bare", "panel", "step"] = "bare",
    focusable: bool = True,
) -> None:
    """A button that shows its label as a tip. A `step` one is the pointer's half of a slider."""
    theme = frame.theme
    state = _add(frame, box, action, focusable and look != "step")
    if look != "bare":
        frame.fill(box, lit(frame, theme.panel if look == "panel" else theme.raised, state))
    elif state.hovered:
        frame.fill(box, lit(frame, theme.raised, state) if state.pressed else theme.raised)
    ink = theme.muted if look == "bare" and not state.hovered else theme.text
    if not action.enabled:
        ink = mix(theme.raised, theme.muted, 0.35)
    frame.icon(action.icon or "", box.center, ink, ICON + 3 if look == "bare" else ICON)
    if look != "step" and (state.hovered or state.focused):
        frame.tip = action.label, box
