"""The ways along a line: arrows, the wheel, autoplay, and a jump to a move."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame

from plyground.play.study import Study
from plyground.records.tree import GameTree
from plyground.ui.components.move_list import steppers
from plyground.ui.components.playback import Playback
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Dialog, Editor, Frame, Point
from plyground.ui.kit.buttons import button, icon_button
from plyground.ui.kit.inputs import field
from plyground.ui.kit.theme import CONTROL, GAP
from plyground.ui.services.popups import Popups

SPEEDS = (1, 3, 10)
"""Moves a second."""


class Stepping:
    def __init__(self, study: Study, popups: Popups) -> None:
        self._study, self._popups, self._notches = study, popups, 0.0
        self.playback = Playback(
            lambda: (study.tree.cursor, len(study.tree.line) - 1),
            lambda at: study.tree.seek(at),
            SPEEDS,
        )

    def turn_wheel(self, _point: Point, notches: float) -> None:
        whole, self._notches = divmod(self._notches - notches + 0.5, 1)
        self._notches -= 0.5
        self.playback.seek(self._study.tree.cursor + int(whole))

    def draw(self, frame: Frame, row: Box) -> None:
        tree, playback = self._study.tree, self.playback
        first, back, middle, forward, last, run = row.columns([1, 1, 2.4, 1, 1, 1], GAP * 0.75)
        arrows = steppers(tree.cursor, len(tree.line) - 1, playback.seek, with_arrow_keys=True)
        for slot, action in zip((first, back, forward, last), arrows, strict=True):
            icon_button(frame, slot, action, "panel")
        jump = partial(self._popups.open, JumpDialog(tree, playback.seek, self._popups.close))
        count = f"{tree.node.number:,} / {tree.line[-1].number:,}"
        action = Action(
            count, jump, enabled=len(tree.line) > 1, shortcuts=(pygame.K_j,), key="jump"
        )
        if playback.is_running:
            speed = _("{count} / s").format(count=playback.speed)
            action = Action(speed, playback.next_speed, shortcuts=(pygame.K_s,), key="speed")
        button(frame, middle, action)
        label, icon = (_("Pause"), "pause") if playback.is_running else (_("Autoplay"), "play")
        keys = (pygame.K_SPACE,)
        toggle = Action(label, playback.toggle, icon, len(tree.line) > 1, False, keys, "autoplay")
        icon_button(frame, run, toggle, "panel")


@dataclass(eq=False)
class JumpDialog(Dialog):
    title = N_("Go to a move")
    width = 380
    tree: GameTree
    seek: Callable[[int], object]
    close: Callable[[], object]

    def __post_init__(self) -> None:
        self._editor, self._is_new = Editor(), True

    @property
    def _cursor(self) -> int | None:
        text = self._editor.shown.strip()
        number = int(text) if text.isdecimal() else None
        return next((i for i, node in enumerate(self.tree.line) if node.number == number), None)

    def body(self, frame: Frame, column: Box) -> None:
        if self._is_new:
            frame.controls.focus, self._is_new = "number", False
        is_wrong = bool(self._editor.shown.strip()) and self._cursor is None
        label = _("A number from 0 to {last}").format(last=self.tree.line[-1].number)
        field(
            frame, column.take_top(CONTROL), self._editor, label, None, self._go, is_wrong, "number"
        )
        frame.note(label * is_wrong, column)

    def actions(self) -> list[Action]:
        return [Action(_("Go there"), self._go, enabled=self._cursor is not None, primary=True)]

    def _go(self) -> None:
        if (cursor := self._cursor) is not None:
            self.close()
            self.seek(cursor)
