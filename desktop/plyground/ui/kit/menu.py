"""Drop-down menus."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from plyground.ui.kit.buttons import Action, tinted
from plyground.ui.kit.controls import Control
from plyground.ui.kit.dialog import Dialog
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import BODY, CONTROL, CORNER, GAP, ICON, PAD, SMALL, mix

ROW = 36


class Menu(Dialog):
    """A pop-up list of actions, anchored to the control whose key is `owner`."""

    def __init__(self, owner: str, actions: Sequence[Action]) -> None:
        self._owner, self._actions = owner, actions

    def draw(self, frame: Frame, close: Callable[[], object]) -> None:
        theme, actions = frame.theme, self._actions
        owners = (control.box for control in frame.controls.all if control.key == self._owner)
        anchor = next(owners, frame.bounds.centred(0, 0))
        frame.begin_modal(close).shortcuts = (pygame.K_ESCAPE,)
        label_width = max(frame.width(action.label) for action in actions)
        width = max(label_width + ICON + 2 * (GAP + PAD), anchor.w)
        box = Box(anchor.x, anchor.bottom + GAP / 2, width, len(actions) * ROW + GAP)
        if box.bottom > frame.bounds.bottom:
            box.bottom = anchor.top - GAP / 2
        box.clamp_ip(frame.bounds.inset(GAP))
        frame.fill(box.inset(-1), mix(theme.raised, theme.muted, 0.3), CORNER + 1)
        frame.fill(box, theme.panel)
        rows = box.inset(GAP / 2).rows(len(actions), 0)
        for index, (row, action) in enumerate(zip(rows, actions, strict=True)):
            run = partial(_choose, close, action)
            control = Control(action.label, row, f"choice {index}", action.enabled, activate=run)
            state = frame.add(control, ring=None)
            if state.hovered or state.focused:
                frame.fill(row, tinted(frame, theme.raised, state), CORNER - 2)
            if state.focused:
                frame.outline(row, theme.text, CORNER - 2)
            row = row.inset(GAP, 0)
            slot = row.take_left(ICON, GAP)
            if action.icon:
                frame.icon(action.icon, slot.center, theme.accent)
            frame.text(action.label, row, BODY, theme.text if action.enabled else theme.muted)


def _choose(close: Callable[[], object], action: Action) -> None:
    close()
    action.run()


def dropdown(frame: Frame, box: Box, action: Action, is_set: bool) -> None:
    """Draws the button that opens a menu, highlighted if `is_set`."""
    theme = frame.theme
    state = frame.add(Control(action.label, Box(box), action.key, activate=action.run))
    background = mix(theme.panel, theme.accent, 0.25) if is_set else theme.panel
    frame.fill(box, tinted(frame, background, state))
    inside = box.inset((CONTROL - ICON) / 2, 0)
    frame.icon("chevron-down", inside.take_right(ICON - 4, 2).center, theme.muted, ICON - 2)
    frame.text_parts(action.label, inside, SMALL)
