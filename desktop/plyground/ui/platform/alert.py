"""The system's own dialog, for an error that leaves no window to show it in."""

import logging
import os
import sys
import textwrap

TITLE = "Plyground"
WIDTH = 90
"""Letters to a line. The dialog of X11 breaks none itself."""
_ERROR_ICON = 0x10

log = logging.getLogger(__name__)


def alert(text: str) -> None:
    """Waits until it is closed. Never raises: pygame itself may be what is broken."""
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
