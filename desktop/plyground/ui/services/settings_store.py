"""The settings that are in force while the window is open."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from plyground.spec import HUMAN
from plyground.ui import i18n
from plyground.ui.boards import view_for
from plyground.ui.platform.display import system_languages
from plyground.ui.services.settings import SettingsFile, Setup


class SettingsStore:
    """Holds the current settings, reports each change, and saves them when asked."""

    def __init__(self, folder: Path, on_change: Callable[[], object]) -> None:
        self.file, self._on_change = SettingsFile(folder), on_change
        self.current = self._saved = self.file.load()

    @property
    def language(self) -> str:
        """The chosen language, or else the system's."""
        return self.current.language or i18n.best_language(system_languages())

    def change(self, **values: Any) -> None:
        self.current = replace(self.current, **values)
        self._on_change()

    def setup_of(self, game: str) -> Setup:
        """The user's last choices for a game, or its defaults."""
        view = view_for(game)
        return self.current.setups.get(game, Setup(game, (HUMAN, view.opponent), view.demo_players))

    def set_setup(self, game: str, setup: Setup) -> None:
        self.change(setups={**self.current.setups, game: setup})

    def save(self) -> None:
        if self.current != self._saved:
            self._saved = self.current
            self.file.save(self.current)
