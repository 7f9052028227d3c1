"""Controls that hold a value: segments, switches, sliders and the text field."""

import math
from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

import pygame

from plyground.ui.i18n import _
from plyground.ui.kit.buttons import Action, icon_button, tinted
from plyground.ui.kit.controls import Control
from plyground.ui.kit.editor import Editor
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box, Point
from plyground.ui.kit.theme import BODY, CORNER, GAP, ICON, PAD, SMALL, SMALL_STRONG, STRONG, mix

T = TypeVar("T")

FORM_ROW = 36
_LABEL = 140
_ARROW_STEPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
_KNOB = 16
_TRACK = 5
_BAR = 4
_SWITCH = (44, 24)
_STEP_BUTTON = 28
_CARET = 1.5
_INDENT = 12


def _arrow_keys(values: Sequence[T], index: int, choose: Callable[[T], object], key: int) -> bool:
    if key in _ARROW_STEPS and 0 <= index + _ARROW_STEPS[key] < len(values):
        choose(values[index + _ARROW_STEPS[key]])
    return key in _ARROW_STEPS


def form_row(frame: Frame, column: Box, label: str) -> Box:
    """Takes a row from `column`, writes its label, and returns the room for its control."""
    row = column.take_top(FORM_ROW, GAP)
    frame.text(label, row.take_left(min(row.w * 0.3, _LABEL), GAP), BODY, frame.theme.muted)
    return row


def wrapping_row(frame: Frame, column: Box, labels: Mapping[T, str]) -> Box:
    """Takes as many rows from `column` as a segmented control with these labels needs."""
    needed = sum(frame.width(label, SMALL_STRONG) + PAD for label in labels.values())
    return column.take_top(math.ceil(needed / column.w) * FORM_ROW, GAP / 2)


def segments(
    frame: Frame,
    box: Box,
    key: str,
    labels: Mapping[T, str],
    value: T,
    choose: Callable[[T], object],
) -> None:
    """Draws a segmented control. The keyboard sees one control, and the pointer one per segment."""
    theme, values, rows = frame.theme, list(labels), round(box.h / FORM_ROW)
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


def slider_row(
    frame: Frame,
    column: Box,
    label: str,
    values: Sequence[T],
    value: T,
    choose: Callable[[T], object],
    shown: str,
    key: str,
) -> None:
    """Draws a form's row with a label and a slider, which stands at `value`."""
    row = form_row(frame, column, label)
    slider(frame, row, label, values, values.index(value), choose, shown, key)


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
    scrubber(frame, row, label, index, len(values) - 1, lambda at: choose(values[at]), key)


def scrubber(
    frame: Frame, row: Box, label: str, at: int, last: int, seek: Callable[[int], object], key: str
) -> None:
    """Draws a slider's track and knob alone, for the numbers from 0 to `last`."""
    theme, track = frame.theme, row.centred(max(row.w - _KNOB - GAP, 1), _TRACK)

    def drag(point: Point) -> None:
        seek(max(0, min(round((point[0] - track.x) / track.w * last), last)))

    arrows = partial(_arrow_keys, range(last + 1), at, seek)
    state = frame.add(Control(label, row.inset(2, 4), key, drag=drag, press_key=arrows))
    done = Box(track.x, track.y, track.w * at / max(last, 1), track.h)
    frame.fill(track, theme.raised)
    frame.fill(done, theme.accent)
    size = _KNOB + (3 if state.hovered or state.pressed else 0)
    frame.disc(done.midright, size, mix(theme.text, theme.accent, 0.4 * state.pressed))


def field(
    frame: Frame,
    box: Box,
    editor: Editor,
    label: str,
    icon: str | None = None,
    submit: Callable[[], object] | None = None,
    is_wrong: bool = False,
    key: str = "",
) -> None:
    """Draws a text field with `label` as its placeholder. With an `icon` it has a clear button."""
    theme, inside, shown = frame.theme, box.inset(_INDENT, 0), editor.shown
    frame.fill(box, theme.raised)
    if icon:
        frame.icon(icon, inside.take_left(ICON, GAP).center, theme.muted)
    clear = inside.take_right(ICON, GAP).inset(-GAP / 2, GAP) if icon and shown else None

    def offset(index: int) -> float:
        return frame.width(shown[:index]) - frame.width("")

    caret = editor.caret + len(editor.composition)
    left = inside.x - max(offset(caret) + 2 * _CARET - inside.w, 0)

    def click(point: Point) -> None:
        editor.finish()
        letters = range(len(shown))
        editor.move(bisect(letters, point[0] - left, key=lambda i: (offset(i) + offset(i + 1)) / 2))

    control = Control(label, Box(box), key, activate=submit, click=click, editor=editor)
    state = frame.add(control, ring=None)
    if state.focused or state.hovered or is_wrong:
        colour = theme.accent if state.focused else mix(theme.raised, theme.muted, 0.5)
        frame.outline(box, theme.danger if is_wrong else colour)

    def span(start: int, end: int) -> Box:
        line = inside.centred(inside.w, BODY.line)
        return Box(left + offset(start), line.y, offset(end) - offset(start), line.h)

    if not shown:
        frame.text(label, inside, BODY, theme.muted)
    with frame.clipped(inside):
        if state.focused:
            frame.fill(span(*editor.selection), mix(theme.raised, theme.accent, 0.4), 0)
            frame.fill(span(editor.caret, caret).take_bottom(_CARET), theme.accent, 0)
            frame.fill(span(caret, caret).take_left(_CARET), theme.text, 0)
        frame.text(shown, Box(left, inside.y, frame.width(shown) + GAP, inside.h))
    if clear is not None:

        def empty() -> None:
            editor.set("")
            editor.type("")

        action = Action(_("Clear"), empty, "x", key=f"{control.key} clear")
        icon_button(frame, clear, action, "step")
