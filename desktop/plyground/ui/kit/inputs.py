"""Controls that hold a value: segments, switches and sliders."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

import pygame

from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action, icon_button, tinted
from plyground.ui.kit.controls import Control
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box, Point
from plyground.ui.kit.theme import BODY, CORNER, GAP, PAD, SMALL, SMALL_STRONG, STRONG, mix

T = TypeVar("T")

FORM_ROW = 36
_LABEL = 140
_ARROW_STEPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
_KNOB = 16
_TRACK = 5
_BAR = 4
_SWITCH = (44, 24)
_STEP_BUTTON = 28


def _arrow_keys(values: Sequence[T], index: int, choose: Callable[[T], object], key: int) -> bool:
    if key in _ARROW_STEPS and 0 <= index + _ARROW_STEPS[key] < len(values):
        choose(values[index + _ARROW_STEPS[key]])
    return key in _ARROW_STEPS


def form_row(frame: Frame, column: Box, label: str) -> Box:
    """Takes a row from `column`, writes its label, and returns the room for its control."""
    row = column.take_top(FORM_ROW, GAP)
    frame.text(label, row.take_left(min(row.w * 0.3, _LABEL), GAP), BODY, frame.theme.muted)
    return row


def segments(
    frame: Frame,
    box: Box,
    key: str,
    labels: Mapping[T, str],
    value: T,
    choose: Callable[[T], object],
    rows: int = 1,
) -> None:
    """Draws a segmented control. The keyboard sees one control, and the pointer one per segment."""
    theme, values = frame.theme, list(labels)
    index = values.index(value) if value in values else -1
    frame.add(Control("", box, key, press_key=partial(_arrow_keys, values, index, choose)))
    frame.fill(box, theme.background)
    inner = box.inset(3)
    widths = [frame.width(label, SMALL_STRONG) + PAD for label in labels.values()]
    per_row = -(-len(values) // rows)
    slots = []
    for number, line in enumerate(inner.rows(rows, 0)):
        is_even = max(widths) * per_row <= inner.w
        slots += line.columns(per_row if is_even else widths[number * per_row :][:per_row], 0)
    for slot, (option, label) in zip(slots, labels.items(), strict=False):
        pick = partial(choose, option)
        state = frame.add(Control(label, slot, f"{key} {option}", focusable=False, activate=pick))
        chosen = option == value
        if chosen or state.hovered:
            background = theme.raised if chosen else theme.background
            frame.fill(slot, tinted(frame, background, state), CORNER - 2)
        style, foreground = (SMALL_STRONG, theme.text) if chosen else (SMALL, theme.muted)
        frame.text(label, slot.inset(2, 0), style, foreground, "centre")


def wrapped_segments(
    frame: Frame,
    column: Box,
    key: str,
    labels: Mapping[T, str],
    value: T,
    choose: Callable[[T], object],
) -> None:
    """Draws a segmented control in as many rows from the top of `column` as its labels need."""
    needed = sum(frame.width(label, SMALL_STRONG) + PAD for label in labels.values())
    rows = math.ceil(needed / column.w)
    segments(frame, column.take_top(rows * FORM_ROW, GAP / 2), key, labels, value, choose, rows)


def progress_bar(frame: Frame, column: Box, share: float) -> None:
    """Draws a progress bar in a thin row from the top of `column`."""
    bar = column.take_top(_BAR, GAP)
    frame.fill(bar, frame.theme.background, _BAR / 2)
    if share:
        frame.fill(bar.take_left(max(bar.w * share, _BAR)), frame.theme.accent, _BAR / 2)


def switch(
    frame: Frame, box: Box, label: str, is_on: bool, toggle: Callable[[bool], object], key: str = ""
) -> None:
    theme = frame.theme
    state = frame.add(Control(label, Box(box), key, activate=partial(toggle, not is_on)))
    row = Box(box)
    track = row.take_right(_SWITCH[0], GAP).centred(*_SWITCH)
    frame.text(label, row, BODY)
    frame.fill(track, tinted(frame, theme.accent if is_on else theme.raised, state), track.h / 2)
    knob = (track.right - track.h / 2 if is_on else track.x + track.h / 2, track.centery)
    frame.disc(knob, track.h - 6, theme.on_accent if is_on else theme.muted)
    if is_on:
        frame.icon("check", knob, theme.accent, 12)


def slider(
    frame: Frame,
    box: Box,
    label: str,
    values: Sequence[T],
    index: int,
    choose: Callable[[T], object],
    shown: str,
    key: str = "",
) -> None:
    """Draws a slider over `values`, with step buttons and the text `shown` beside it."""
    key, row = key or label, Box(box)
    frame.text(shown, row.take_right(min(row.w * 0.26, 96), GAP), STRONG, align="right")
    for step, name, icon, slot in (
        (-1, _("Less"), "minus", row.take_left(_STEP_BUTTON, 4)),
        (1, _("More"), "plus", row.take_right(_STEP_BUTTON, 4)),
    ):
        within = 0 <= index + step < len(values)
        run = partial(choose, values[index + step * within])
        action = Action(f"{label}: {name}", run, icon, enabled=within, key=f"{key} {icon}")
        icon_button(frame, slot.centred(_STEP_BUTTON, _STEP_BUTTON), action, "step")
    scrubber(frame, row, label, values, index, choose, key)


def scrubber(
    frame: Frame,
    row: Box,
    label: str,
    values: Sequence[T],
    index: int,
    choose: Callable[[T], object],
    key: str,
) -> None:
    """Draws a slider's track and knob alone."""
    theme, track = frame.theme, row.centred(max(row.w - _KNOB - GAP, 1), _TRACK)
    last = max(len(values) - 1, 1)

    def drag(point: Point) -> None:
        nearest = round((point[0] - track.x) / track.w * last)
        choose(values[max(0, min(nearest, len(values) - 1))])

    arrows = partial(_arrow_keys, values, index, choose)
    state = frame.add(Control(label, row.inset(2, 4), key, drag=drag, press_key=arrows))
    done = Box(track.x, track.y, track.w * index / last, track.h)
    frame.fill(track, theme.raised)
    frame.fill(done, theme.accent)
    size = _KNOB + (3 if state.hovered or state.pressed else 0)
    frame.disc(done.midright, size, mix(theme.text, theme.accent, 0.4 * state.pressed))
