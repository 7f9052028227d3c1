"""Opens the window, and runs it until it is closed."""

import os

from plyground.games import Position
from plyground.paths import user_folder

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def open_window(
    position: Position | None = None,
    first: str | None = None,
    second: str | None = None,
    seed: int | None = None,
) -> None:
    """Starts at the home screen, or at `position`. A player not given is the usual one."""
    import pygame  # Only now that its greeting is turned off.

    from plyground.ui.app import App

    app = App(user_folder())
    try:
        if position is not None:
            app.start_at(position, first, second, seed)
        app.run()
    finally:
        app.close()
        pygame.quit()
