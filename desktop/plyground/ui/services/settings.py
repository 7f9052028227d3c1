"""What the window remembers between runs, and the file that holds it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import Enum, auto
from itertools import count
from pathlib import Path
from typing import Any

from plyground.games import new_game, parse_game
from plyground.players import parse_player
from plyground.spec import HUMAN
from plyground.system.versioned_json import DamagedFileError, NewerFileError, load_json, save_json
from plyground.ui.i18n import LANGUAGES
from plyground.ui.kit.theme import THEMES

VERSION = 1
TEXT_SIZES = (1.0, 1.15, 1.3)
SERIES_LENGTHS = (1, 2, 4, 6, 10, 20, 30, 50, 100, 200, 500, 1000)
SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 1000)
"""Moves a second, at most, when two machines play."""


@dataclass(frozen=True)
class Setup:
    """The last choices for one game. All but `games` are specs."""

    game: str
    playing: tuple[str, str]
    watching: tuple[str, str]
    games: int = 1


@dataclass(frozen=True)
class Settings:
    language: str = ""
    """Empty for the system's."""
    theme: str = "dark"
    text_size: float = 1.0
    sound: bool = True
    motion: bool = True
    may_resign: bool = True
    full_screen: bool = False
    speed: float = 1
    setups: Mapping[str, Setup] = field(default_factory=dict)


_CHOICES: dict[str, tuple[object, ...]] = {
    "language": ("", *LANGUAGES),
    "theme": tuple(THEMES),
    "text_size": TEXT_SIZES,
    "speed": SPEEDS,
} | dict.fromkeys(("sound", "motion", "may_resign", "full_screen"), (False, True))


class Trouble(Enum):
    DAMAGED = auto()
    NEWER = auto()
    UNREADABLE = auto()
    UNWRITABLE = auto()


@dataclass(frozen=True)
class Problem:
    trouble: Trouble
    path: Path
    """For a damaged file, where it is now."""
    cause: str = ""


class SettingsFile:
    """Never raises: what went wrong is left in `problems`, and play goes on."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "settings.json"
        self.problems: list[Problem] = []
        self._may_write = True
        self._has_warned = False

    def load(self) -> Settings:
        try:
            return load_json(self.path, VERSION, _read) or Settings()
        except NewerFileError:
            self._leave_alone(Problem(Trouble.NEWER, self.path))
        except OSError as error:
            self._leave_alone(Problem(Trouble.UNREADABLE, self.path, error.strerror or ""))
        except DamagedFileError:
            self._set_aside()
        return Settings()

    def save(self, settings: Settings) -> None:
        if not self._may_write:
            return
        try:
            save_json(self.path, VERSION, asdict(settings), indent=2)
        except OSError as error:
            if not self._has_warned:
                self.problems.append(Problem(Trouble.UNWRITABLE, self.path, error.strerror or ""))
            self._has_warned = True

    def _leave_alone(self, problem: Problem) -> None:
        self._may_write = False
        self.problems.append(problem)

    def _set_aside(self) -> None:
        names = (self.path.with_name(f"settings.damaged-{number}.json") for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            self.path.rename(aside)
        except OSError:
            self._leave_alone(Problem(Trouble.DAMAGED, self.path))
        else:
            self.problems.append(Problem(Trouble.DAMAGED, aside))


def _read(stored: dict[str, Any]) -> Settings:
    """A key that is left out takes its default; one with a wrong value raises."""
    values: dict[str, Any] = {
        key: choices[choices.index(stored[key])]
        for key, choices in _CHOICES.items()
        if key in stored
    }
    setups = {name: _read_setup(name, setup) for name, setup in stored.get("setups", {}).items()}
    return Settings(**values, setups=setups)


def _read_setup(name: str, stored: dict[str, Any]) -> Setup:
    game, games = new_game(stored["game"]).spec, stored["games"]
    playing, watching = _read_players(stored["playing"]), _read_players(stored["watching"])
    is_series = type(games) is int and 1 <= games <= SERIES_LENGTHS[-1]
    if parse_game(game).name != name or not is_series or HUMAN in watching:
        raise ValueError(f"the set-up of {name} does not fit it")
    return Setup(game, playing, watching, games)


def _read_players(stored: list[str]) -> tuple[str, str]:
    first, second = (str(parse_player(spec)) for spec in stored)
    return first, second
