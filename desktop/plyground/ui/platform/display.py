"""The system's window, and the scale between its pixels and points."""

import locale
import os
import sys

import pygame

from plyground.errors import PlygroundError
from plyground.system.paths import ICON
from plyground.ui.platform.display_list import DisplayList

MIN_SIZE = (800, 600)
"""The minimum size of the window, in the system's units and in points. Every screen fits it."""
BASE_SIZE = (1280, 800)
"""The size at which a point is one of the system's units. A larger window magnifies."""
MIN_SCALE = 0.85
SMALLEST_LAYOUT = (400, 300)
"""The size down to which the screens shrink with the window."""
NO_DISPLAY = (
    "there is no display to open the window on; start Plyground from a desktop (over SSH, use "
    "ssh -X), or see --help for the commands that need no window"
)


class Display:
    def __init__(self) -> None:
        _start_video()
        self.window = _open_window()
        # An input method would swallow the shortcuts.
        pygame.key.stop_text_input()
        pygame.key.set_repeat(350, 60)
        self._is_fullscreen = False
        self._text_input_area: pygame.Rect | None = None
        self._shown: DisplayList | None = None

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def density(self) -> float:
        """Pixels per unit of the system's coordinates, in which the pointer is given."""
        return max(self.surface.width, 1) / max(self.window.size[0], 1)

    @property
    def layout_size(self) -> tuple[int, int]:
        """The pixels that a screen is laid out in."""
        width, height = (round(length * self.density) for length in SMALLEST_LAYOUT)
        return max(self.surface.width, width), max(self.surface.height, height)

    def scale(self, text_size: float) -> float:
        """Pixels per point."""
        # A window manager may ignore the minimum size. The window then shows a part of the screen.
        width, height = map(max, self.window.size, SMALLEST_LAYOUT)
        natural = max(MIN_SCALE, min(width / BASE_SIZE[0], height / BASE_SIZE[1]))
        return self.density * min(natural * text_size, width / MIN_SIZE[0], height / MIN_SIZE[1])

    def show(self, display_list: DisplayList) -> None:
        if display_list.paint(self.surface, previous=self._shown):
            self.window.flip()
        self._shown = display_list

    def invalidate(self) -> None:
        """Makes the next frame repaint the whole window, as the system has overwritten it."""
        self._shown = None

    def set_text_input(self, area: pygame.Rect | None) -> None:
        """Turns the input method on, with its candidates beside `area` (in pixels), or off."""
        if area == self._text_input_area:
            return
        pygame.key.stop_text_input()
        if area is not None:
            rectangle = [round(length / self.density) for length in area]
            pygame.key.set_text_input_rect(rectangle)
            pygame.key.start_text_input()
            # SDL asks for it first, but on macOS keeps it in a view that only the start creates.
            pygame.key.set_text_input_rect(rectangle)
        self._text_input_area = area

    def set_fullscreen(self, is_fullscreen: bool) -> None:
        if is_fullscreen == self._is_fullscreen:
            return
        self._is_fullscreen = is_fullscreen
        if is_fullscreen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def close(self) -> None:
        self.window.destroy()


def system_languages() -> list[str]:
    """The user's preferred languages, best first."""
    names = os.environ.get("LANGUAGE", "").split(":")
    names += [os.environ.get(variable, "") for variable in ("LC_ALL", "LC_MESSAGES")]
    return names + [each["language"] for each in pygame.system.get_pref_locales()]


def _start_video() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    # The name by which a desktop matches the window to its menu entry. pygame sets another.
    os.environ["SDL_VIDEO_X11_WMCLASS"] = os.environ["SDL_VIDEO_WAYLAND_WMCLASS"] = "plyground"
    try:
        pygame.display.init()
    except pygame.error as error:
        raise PlygroundError(f"{NO_DISPLAY} ({error})") from None
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise PlygroundError(NO_DISPLAY)
    if driver == "x11" and sys.platform == "linux":
        # Else SDL loads OpenGL only to copy our pixels, which doubles the memory and the start.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()


def _open_window() -> pygame.Window:
    # Under a UTF-8 locale, SDL gives the title an encoding that older X11 programs cannot read.
    characters = locale.setlocale(locale.LC_CTYPE)
    locale.setlocale(locale.LC_CTYPE, "C")
    try:
        window = pygame.Window("Plyground", _initial_size(), resizable=True, allow_high_dpi=True)
    except pygame.error as error:
        raise PlygroundError(f"the window cannot be opened: {error}") from None
    finally:
        locale.setlocale(locale.LC_CTYPE, characters)
    window.minimum_size = MIN_SIZE
    window.set_icon(pygame.image.load(ICON))
    return window


def _initial_size() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    factor = max(1, height / 1080)
    return (
        max(MIN_SIZE[0], round(min(BASE_SIZE[0] * factor, width * 0.92))),
        max(MIN_SIZE[1], round(min(BASE_SIZE[1] * factor, height * 0.9))),
    )


def start_without_window() -> None:
    """Makes pygame ready to draw pictures for files."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    pygame.font.init()
