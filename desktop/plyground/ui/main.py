"""Opens the window, and runs it until it is closed."""

import gc
import sys
from collections.abc import Sequence
from pathlib import Path

import pygame

from plyground.games import Position, new_game
from plyground.games.coaching import after
from plyground.system import signals
from plyground.system.log import crash_reporting
from plyground.system.paths import user_folder
from plyground.ui.app import App
from plyground.ui.i18n import N_
from plyground.ui.services.popups import ErrorMessage

SWITCH_SECONDS = 0.0005
"""The longest that a thread of Python may keep the window waiting for the interpreter."""


def open_window(
    position: Position | None = None,
    first: str | None = None,
    second: str | None = None,
    seed: int | None = None,
    files: Sequence[Path] = (),
    charset: str | None = None,
    clock: str = "",
) -> None:
    """Starts at the home screen, `position` or `files`. A player not given is the usual one."""
    with crash_reporting() as has_crashed:
        app = App(user_folder())
        try:
            if position is not None:
                if not position.game.is_stored:  # Its rules move to a process of their own.
                    position = after(new_game(position.spec), *position.moves)
                app.launcher.start_at(position, first, second, seed, clock)
            if files:
                app.importer.import_files(files, charset)
            if has_crashed:
                app.popups.open(ErrorMessage(N_("Plyground closed unexpectedly the last time.")))
            # What the start has made stays for good, so no collection need stall a frame over it.
            gc.freeze()
            gc.enable()
            sys.setswitchinterval(SWITCH_SECONDS)
            with signals.deferred(app.quit):  # So that no game is saved in the middle of a change.
                app.run()
        finally:
            app.close()
            pygame.quit()
