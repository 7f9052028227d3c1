"""The loop of the window: events in, a frame out when something has changed."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import pygame

from plyground.ui import i18n
from plyground.ui.kit import cache
from plyground.ui.kit.controls import ACTIVATING_KEYS, Controls, chord
from plyground.ui.kit.dialog import Dialog
from plyground.ui.kit.editor import Editor
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Point
from plyground.ui.kit.theme import CONTROL, MARGIN, THEMES
from plyground.ui.kit.toast import Toast
from plyground.ui.platform.display import Display, system_languages
from plyground.ui.platform.sounds import Speaker
from plyground.ui.services.settings import SettingsFile

FRAME = 1 / 60
DOZE = 0.05
"""Seconds between looks at the events once nothing has happened for `DOZE_AFTER` seconds."""
DOZE_AFTER = 2
MAX_LAYOUTS = 3
_REPEATING_KEYS = (
    *(pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_TAB),
    *(pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_COMMA, pygame.K_PERIOD),
)
_CHORDS = {
    (pygame.K_z, False): pygame.K_z,
    (pygame.K_z, True): pygame.K_y,
    (pygame.K_y, False): pygame.K_y,
}
"""The keys that stand for a plain one with Ctrl or Command, without and with Shift."""
_REDRAWING = (
    *(pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED),
    *(pygame.WINDOWRESTORED, pygame.WINDOWDISPLAYCHANGED),
)

log = logging.getLogger(__name__)


class Screen:
    def draw(self, frame: Frame) -> None:
        """Draws everything, and adds its controls to the frame."""

    def update(self, now: float) -> bool:
        """Does what happens by itself, and says whether the screen has changed."""
        return False

    def press_key(self, key: int) -> bool:
        """For a key that no control has taken. Says whether it used it."""
        return False

    def leave(self) -> None:
        """Another screen takes its place."""


class Shell:
    """Holds a screen, the dialogs over it, and the settings. It knows no screen by name."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.display = Display()
        self.clock = clock
        self.file = SettingsFile(folder)
        self.settings = self._saved = self.file.load()
        self.controls = Controls()
        self.screen = Screen()
        self.dialogs: list[Dialog] = []
        self.frame: Frame | None = None
        """The last one drawn."""
        self.is_running = True
        self.toast = Toast()
        self._speaker = Speaker()
        self._editor: Editor | None = None
        self._dropped: list[Path] = []
        self._is_stale = True
        self._is_recovering = False
        self._held_key: int | None = None
        self._apply_settings()

    # For the screens

    @property
    def language(self) -> str:
        return self.settings.language or i18n.best_language(system_languages())

    def change(self, **values: Any) -> None:
        self.settings = replace(self.settings, **values)
        self._apply_settings()

    def show(self, screen: Screen) -> None:
        self.screen.leave()
        self.screen = screen
        self._start_afresh()

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)
        self._start_afresh()

    def close_dialog(self) -> None:
        self.dialogs.pop()
        self._start_afresh()

    def say(self, text: str, is_warning: bool = False, lasts: bool = False) -> None:
        """A line at the foot of any screen."""
        self.toast.show(text, self.clock(), is_warning, lasts)
        self._is_stale = True

    def sound(self, name: str) -> None:
        if self.settings.sound:
            self._speaker.play(name)

    # The loop

    def run(self) -> None:
        drawn_at = self.clock()
        while self.is_running:
            began = self.clock()
            if self.guarded_step():
                drawn_at = began
            period = DOZE if began > drawn_at + DOZE_AFTER else FRAME
            time.sleep(max(began + period - self.clock(), 0.001))

    def guarded_step(self) -> bool:
        """Survives an unexpected error, unless it comes while showing the one before."""
        try:
            has_drawn = self.step()
        except Exception as error:
            if self._is_recovering:
                raise
            log.exception("The window failed")
            self._is_recovering = True
            self.recover(error)
            return False
        self._is_recovering = False
        return has_drawn

    def recover(self, error: Exception) -> None:
        """Leaves whatever screen has failed, and tells the user."""
        raise error

    def step(self) -> bool:
        """One turn of the loop. Says whether it showed a new frame."""
        shown = self.frame
        for event in pygame.event.get():
            if self._handle(event):
                self._is_stale = True
        if self._dropped:
            self.drop(self._dropped)
            self._dropped = []
        now = self.clock()
        if self.update(now):
            self._is_stale = True
        if self._is_stale or self.frame is None or now >= self.frame.next_frame:
            self._draw()
        if self.frame is None or self.frame is shown:
            return False
        self.display.show(self.frame.display_list)
        if self.controls.pressed is None:
            self._save()
        return True

    def update(self, now: float) -> bool:
        return self.screen.update(now)

    def press_key(self, key: int) -> bool:
        """For a key that no control has taken, while no dialog is open."""
        return self.screen.press_key(key)

    def drop(self, dropped: list[Path] | str) -> None:
        """Files or text were dropped on the window."""

    def close(self) -> None:
        self.screen.leave()
        self._save()
        self._speaker.close()
        self.display.close()

    def _handle(self, event: pygame.Event) -> bool:
        controls = self.controls
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.is_running = False
            case pygame.MOUSEMOTION:
                return controls.move_pointer(self._point(event.pos))
            case pygame.WINDOWLEAVE:
                return controls.move_pointer(None)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._catch_up()
                return controls.press(self._point(event.pos), getattr(event, "clicks", 1) > 1)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._catch_up()
                return controls.release(self._point(event.pos))
            case pygame.MOUSEWHEEL:
                return controls.turn_wheel(event.precise_y)
            case pygame.KEYDOWN:
                return self._press_key(event)
            case pygame.TEXTINPUT | pygame.TEXTEDITING if self._editor is not None:
                is_final = event.type == pygame.TEXTINPUT
                (self._editor.type if is_final else self._editor.compose)(event.text)
                return True
            case pygame.DROPFILE:
                self._dropped.append(Path(event.file))
            case pygame.DROPTEXT:
                self.drop(event.text)
            case pygame.KEYUP | pygame.WINDOWFOCUSLOST:
                self._held_key = None
            case kind if kind in _REDRAWING:
                self.display.forget()
                return True
        return False

    def _press_key(self, event: pygame.Event) -> bool:
        key = pygame.K_QUESTION if event.unicode == "?" else event.key
        is_repeat, self._held_key = key == self._held_key, key
        if is_repeat and key not in _REPEATING_KEYS and self._editor is None:
            return False
        if key == pygame.K_F11 or (key in ACTIVATING_KEYS[:2] and event.mod & pygame.KMOD_ALT):
            self.change(full_screen=not self.settings.full_screen)
            return True
        if event.mod & pygame.KMOD_ALT:
            return False  # Those are the desktop's, Alt+Tab among them.
        shift = bool(event.mod & pygame.KMOD_SHIFT)
        if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            key = _CHORDS.get((key, shift), chord(key))
        self._catch_up()
        return self.controls.press_key(key, shift) or (not self.dialogs and self.press_key(key))

    def _catch_up(self) -> None:
        """An event must meet the controls that the events before it have left."""
        if self._is_stale:
            self._draw()

    def _point(self, position: Point) -> Point:
        factor = self.display.density / self.display.scale(self.settings.text_size)
        return position[0] * factor, position[1] * factor

    def _draw(self) -> None:
        settings, now = self.settings, self.clock()
        size, scale = self.display.surface.size, self.display.scale(settings.text_size)
        for _ in range(MAX_LAYOUTS):
            frame = Frame(size, scale, THEMES[settings.theme], self.controls, now, settings.motion)
            self.controls.clear()
            self.screen.draw(frame)
            if self.dialogs:
                self.dialogs[-1].draw(frame, self.close_dialog)
            foot = frame.bounds.inset(MARGIN).take_bottom(3 * CONTROL)
            self.toast.draw(frame, foot, is_centred=True)
            frame.draw_tip()
            if not self.controls.refresh_hover() and frame.settled:
                break
        cache.end_frame()
        self.frame, self._is_stale = frame, False
        self._follow_typing(frame)

    def _follow_typing(self, frame: Frame) -> None:
        field = self.controls.typing_in
        editor = field.editor if field else None
        if self._editor is not None and self._editor is not editor:
            self._editor.finish()
        self._editor = editor
        self.display.take_text(frame.pixels(field.box) if field else None)

    def _start_afresh(self) -> None:
        self.controls.clear()
        self.controls.focus = self.controls.pressed = None
        self._is_stale = True

    def _apply_settings(self) -> None:
        i18n.use(self.language)
        self.display.fill_screen(self.settings.full_screen)
        self._is_stale = True

    def _save(self) -> None:
        if self.settings != self._saved:
            self._saved = self.settings
            self.file.save(self.settings)
