"""Playback controls: step, run and seek through numbered steps."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from plyground.ui.i18n import _
from plyground.ui.kit import Action, Box, Frame
from plyground.ui.kit.buttons import button, button_width, icon_button
from plyground.ui.kit.inputs import scrubber
from plyground.ui.kit.theme import GAP, PAD, SMALL
from plyground.ui.words import short_number

SPEEDS = (1, 3, 10, 100, 10_000)
"""The playback speeds, in steps a second."""
SPEED_BUTTON = 84


class Playback:
    """A row of playback controls. `get_step` gives the current step and the last one."""

    def __init__(
        self,
        get_step: Callable[[], tuple[int, int]],
        set_step: Callable[[int], object],
        speeds: Sequence[int] = SPEEDS,
    ) -> None:
        self._get_step, self._set_step = get_step, set_step
        self._stepped_at: float | None = None
        self.is_running = False
        self._speeds, self.speed = speeds, speeds[0]

    def seek(self, at: int) -> None:
        self.is_running = False
        self._set_step(max(0, min(at, self._get_step()[1])))

    def toggle(self) -> None:
        (at, last), self._stepped_at = self._get_step(), None
        self.is_running = not self.is_running
        if self.is_running and at == last:
            self._set_step(0)

    def next_speed(self) -> None:
        speeds, self._stepped_at = self._speeds, None
        self.speed = speeds[(speeds.index(self.speed) + 1) % len(speeds)]

    def update(self, now: float) -> bool:
        if not self.is_running:
            return False
        if self._stepped_at is None:
            self._stepped_at = now - 1 / self.speed
        if steps := int((now - self._stepped_at) * self.speed + 1e-6):
            self._stepped_at += steps / self.speed
            at, last = self._get_step()
            self._set_step(min(at + steps, last))
            self.is_running = at + steps < last
        return bool(steps)

    def draw(self, frame: Frame, row: Box) -> None:
        at, last = self._get_step()

        def step(label: str, icon: str, to: int, *keys: int) -> None:
            can_go = 0 <= to <= last and to != at
            action = Action(label, partial(self.seek, to), icon, can_go, shortcuts=keys)
            icon_button(frame, row.take_left(row.h, GAP / 2), action, "panel")

        step(_("Reset"), "chevrons-left", 0, pygame.K_HOME)
        step(_("Step back"), "step-back", at - 1, pygame.K_LEFT, pygame.K_COMMA)
        labels = (_("Pause"), _("Run")) if self.is_running else (_("Run"), _("Pause"))
        icon, keys = "pause" if self.is_running else "play", (pygame.K_SPACE,)
        run = Action(labels[0], self.toggle, icon, last > 0, True, keys, "run", True, labels[1])
        button(frame, row.take_left(button_width(frame, run), GAP / 2), run)
        step(_("Step forward"), "step-forward", at + 1, pygame.K_RIGHT, pygame.K_PERIOD)
        step(_("To the end"), "chevrons-right", last, pygame.K_END)
        speed = _("{count} / s").format(count=short_number(self.speed))
        faster = Action(speed, self.next_speed, shortcuts=(pygame.K_s,), key="speed")
        button(frame, row.take_left(SPEED_BUTTON, PAD), faster)
        text = _("step {number} of {count}")
        widest = text.format(number=f"{last:,}", count=f"{last:,}").replace("1", "0")
        counter = row.take_right(frame.width(widest, SMALL), GAP)
        scrubber(frame, row, _("Steps"), at, last, self.seek, "steps")
        shown = text.format(number=f"{at:,}", count=f"{last:,}")
        frame.text(shown, counter, SMALL, frame.theme.muted, "right")
