"""The system's message box, for an error that leaves no window to show it in."""

import logging
import os
import sys
import textwrap

TITLE = "Plyground"
WIDTH = 90
"""Characters per line. X11's message box does not wrap text itself."""
_ERROR_ICON = 0x10

log = logging.getLogger(__name__)


def alert(text: str) -> None:
    """Shows `text` until the user closes it. It never raises, as pygame itself may be broken."""
    if os.environ.get("SDL_VIDEODRIVER") in ("dummy", "offscreen"):
        return
    text = text.encode(errors="backslashreplace").decode()
    try:
        if sys.platform == "win32":
            import ctypes

            ctypes.windll.user32.MessageBoxW(None, text, TITLE, _ERROR_ICON)
        else:
            import pygame

            lines = (textwrap.fill(line, WIDTH) for line in text.splitlines())
            pygame.display.message_box(TITLE, "\n".join(lines), "error")
    except Exception:
        log.exception("No dialog could be shown")
