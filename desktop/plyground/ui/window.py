"""The window's event loop, which draws a frame only when something has changed."""

import logging
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import pygame

from plyground.errors import Note
from plyground.system.notices import notify, receiving
from plyground.ui import i18n, words
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Editor, Frame, Point, cache
from plyground.ui.kit.controls import ACTIVATING_KEYS, Controls, chord
from plyground.ui.kit.theme import THEMES
from plyground.ui.navigator import Navigator, Screen
from plyground.ui.platform.display import Display
from plyground.ui.platform.sounds import SoundPlayer
from plyground.ui.routes import Route
from plyground.ui.services.popups import Message, Popups, settings_problem, unexpected_error
from plyground.ui.services.settings import SettingsStore

FRAME = 1 / 60
IDLE_FRAME = 0.05
"""The seconds between polls for events once nothing has been drawn for `IDLE_AFTER` seconds."""
IDLE_AFTER = 2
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


class Window(ABC):
    """The event loop, with the screens, popups and settings that it draws. It names no screen."""

    def __init__(self, folder: Path, clock: Callable[[], float]) -> None:
        self.display = Display()
        self.clock = clock
        self.controls = Controls()
        self.settings = SettingsStore(folder, self._apply_settings)
        self.navigator = Navigator(self._build, self._reset_controls)
        self.popups = Popups(clock, self._reset_controls, self._invalidate)
        self.frame: Frame | None = None
        """The last frame drawn."""
        self.is_running = True
        self._sound_player = SoundPlayer()
        self._editor: Editor | None = None
        self._dropped: list[Path] = []
        self._is_stale = True
        self._is_recovering = False
        self._held_key: int | None = None
        self._notices: deque[Note] = deque()
        self._exits = ExitStack()
        self._exits.enter_context(receiving(self._notices.append))
        self._apply_settings()

    @abstractmethod
    def _build(self, route: Route) -> Screen | None:
        """Makes the screen of a route, or tells the user why not and returns None."""

    @abstractmethod
    def drop(self, dropped: list[Path] | str) -> None:
        """Handles files or text that were dropped on the window."""

    def play_sound(self, name: str) -> None:
        if self.settings.current.sound:
            self._sound_player.play(name)

    def run(self) -> None:
        drawn_at = self.clock()
        while self.is_running:
            began = self.clock()
            if self.guarded_step():
                drawn_at = began
            period = IDLE_FRAME if began > drawn_at + IDLE_AFTER else FRAME
            time.sleep(max(began + period - self.clock(), 0.001))

    def quit(self) -> None:
        self.is_running = False

    def guarded_step(self) -> bool:
        """Runs `step`, and shows any unexpected error unless one is already being shown."""
        try:
            has_drawn = self.step()
        except Exception as error:
            if self._is_recovering:
                raise
            log.exception("The window failed")
            self._is_recovering = True
            self.popups.close_all()
            self.navigator.pop_to_root()
            self.popups.open(unexpected_error(error))
            return False
        self._is_recovering = False
        return has_drawn

    def step(self) -> bool:
        """Runs one turn of the loop, and says whether it showed a new frame."""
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
            self.settings.save()
        return True

    def update(self, now: float) -> bool:
        """Does what happens by itself, and says whether the window must be redrawn."""
        while self.settings.file.problems:
            self.popups.open(settings_problem(self.settings.file.problems.pop()))
        while self._notices:
            self.popups.open(Message(N_("Please note"), words.sentence(self._notices.popleft())))
        if cause := self._sound_player.problem:
            self._sound_player.problem = ""
            self.popups.toast(_("There is no sound: {cause}").format(cause=cause), is_warning=True)
        return self.navigator.screen.update(now)

    def press_key(self, key: int) -> bool:
        """Handles a key that no control has taken, while no dialog is open."""
        return self.navigator.screen.press_key(key)

    def close(self) -> None:
        self.navigator.screen.leave()
        self.settings.save()
        self._sound_player.close()
        self.display.close()
        self._exits.close()
        for note in self._notices:  # They came too late for the window.
            notify(note)

    def _handle(self, event: pygame.Event) -> bool:
        controls = self.controls
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.quit()
            case pygame.MOUSEMOTION:
                return controls.move_pointer(self._point(event.pos))
            case pygame.WINDOWLEAVE:
                return controls.move_pointer(None)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._draw_if_stale()
                return controls.press(self._point(event.pos), getattr(event, "clicks", 1) > 1)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._draw_if_stale()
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
                self.display.invalidate()
                return True
        return False

    def _press_key(self, event: pygame.Event) -> bool:
        key = pygame.K_QUESTION if event.unicode == "?" else event.key
        is_repeat, self._held_key = key == self._held_key, key
        if is_repeat and key not in _REPEATING_KEYS and self._editor is None:
            return False
        if key == pygame.K_F11 or (key in ACTIVATING_KEYS[:2] and event.mod & pygame.KMOD_ALT):
            self.settings.change(full_screen=not self.settings.current.full_screen)
            return True
        if event.mod & pygame.KMOD_ALT:
            return False  # Those are the desktop's, Alt+Tab among them.
        shift = bool(event.mod & pygame.KMOD_SHIFT)
        if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            key = _CHORDS.get((key, shift), chord(key))
        self._draw_if_stale()
        is_used = self.controls.press_key(key, shift)
        return is_used or (not self.popups.dialogs and self.press_key(key))

    def _draw_if_stale(self) -> None:
        """Redraws, so that an event meets the controls that the events before it have left."""
        if self._is_stale:
            self._draw()

    def _point(self, position: Point) -> Point:
        factor = self.display.density / self.display.scale(self.settings.current.text_size)
        return position[0] * factor, position[1] * factor

    def _draw(self) -> None:
        settings, now = self.settings.current, self.clock()
        size, scale = self.display.layout_size, self.display.scale(settings.text_size)
        for _attempt in range(MAX_LAYOUTS):
            frame = Frame(size, scale, THEMES[settings.theme], self.controls, now, settings.motion)
            self.controls.clear()
            self.navigator.screen.draw(frame)
            self.popups.draw(frame)
            frame.draw_tip()
            if not self.controls.refresh_hover() and frame.settled:
                break
        cache.end_frame()
        self.frame, self._is_stale = frame, False
        self._update_text_input(frame)

    def _update_text_input(self, frame: Frame) -> None:
        field = self.controls.typing_in
        editor = field.editor if field else None
        if self._editor is not None and self._editor is not editor:
            self._editor.finish()
        self._editor = editor
        self.display.set_text_input(frame.pixels(field.box) if field else None)

    def _invalidate(self) -> None:
        self._is_stale = True

    def _reset_controls(self) -> None:
        self.controls.clear()
        self.controls.focus = self.controls.pressed = None
        self._is_stale = True

    def _apply_settings(self) -> None:
        i18n.use(self.settings.language)
        self.display.set_fullscreen(self.settings.current.full_screen)
        self._is_stale = True
