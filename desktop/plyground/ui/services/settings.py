"""The settings that the window remembers between runs, and the file that holds them."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import Enum
from itertools import count
from pathlib import Path
from typing import Any

from plyground.games import GAMES, new_game, parse_game
from plyground.play.clock import format_clock, parse_clock
from plyground.players import parse_player
from plyground.players.engines import GTP
from plyground.spec import HUMAN
from plyground.system.files import AccessError
from plyground.system.versioned_json import DamagedFileError, NewerFileError, load_json, save_json
from plyground.ui import i18n
from plyground.ui.boards import view_for
from plyground.ui.i18n import LANGUAGES, N_
from plyground.ui.kit.theme import THEMES
from plyground.ui.platform.display import system_languages

VERSION = 2
"""Version 1 lacks several keys, which take their defaults."""
TEXT_SIZES = (1.0, 1.15, 1.3)
SERIES_LENGTHS = (1, 2, 4, 6, 10, 20, 30, 50, 100, 200, 500, 1000)
SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 1000)
"""The choices of the most moves a second when two machines play."""


@dataclass(frozen=True)
class Setup:
    """The last choices for one game. The game and the players are specs."""

    game: str
    playing: tuple[str, str]
    watching: tuple[str, str]
    games: int = 1
    clock: str = ""
    has_opening: bool = False
    """Whether it starts from one of the game's balanced openings."""
    players: tuple[str, ...] = ()
    """The last spec of each kind of player."""


@dataclass(frozen=True)
class Settings:
    language: str = ""
    """A language's code, or empty for the system's."""
    theme: str = "dark"
    text_size: float = 1.0
    sound: bool = True
    motion: bool = True
    may_resign: bool = True
    full_screen: bool = False
    speed: float = 1
    setups: Mapping[str, Setup] = field(default_factory=dict)
    move_numbers: bool = False
    coach: bool = False
    may_ponder: bool = False
    engines: Mapping[str, str] = field(default_factory=dict)
    """The command line of each engine that the user has named."""
    analyst: str = ""
    """The name of the engine that analyses, or empty for our own search."""

    def analyst_for(self, game: str) -> str:
        """The spec of the engine that analyses a game, or else nothing."""
        command = self.engines.get(self.analyst) if game in GTP.analyzes else None
        return f"{GTP.name}:{command}" if command else ""

    def setup_of(self, game: str) -> Setup:
        """The user's last choices for a game, or its defaults."""
        if game in self.setups:
            return self.setups[game]
        return Setup(
            usual_game(game), (HUMAN, view_for(game).opponent), view_for(game).demo_players
        )


def usual_game(game: str) -> str:
    """The spec that is customary where the window's language is spoken."""
    return view_for(game).local_specs.get(i18n.language(), game)


_CHOICES: dict[str, tuple[object, ...]] = {
    "language": ("", *LANGUAGES),
    "theme": tuple(THEMES),
    "text_size": TEXT_SIZES,
    "speed": SPEEDS,
} | dict.fromkeys(
    ("sound", "motion", "may_resign", "may_ponder", "full_screen", "move_numbers", "coach"),
    (False, True),
)


class ProblemKind(Enum):
    """What can go wrong with the file, and the message for it."""

    DAMAGED = N_(
        "Your settings file is damaged, so Plyground starts with the usual settings. "
        "The damaged file is kept here:"
    )
    NEWER = N_(
        "Your settings come from a newer Plyground. They are left as they are, "
        "and what you change now lasts until you close the window."
    )
    UNREADABLE = N_(
        "Your settings cannot be read. You can play as usual, "
        "but what you change lasts only until you close the window."
    )
    UNWRITABLE = N_(
        "Your settings cannot be saved. You can play as usual, "
        "but what you change lasts only until you close the window."
    )


@dataclass(frozen=True)
class Problem:
    kind: ProblemKind
    path: Path
    """The file's path; for a damaged file, where it has been moved."""
    cause: str = ""


class SettingsFile:
    """Loads and saves settings.json. It never raises, but leaves what went wrong in `problems`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "settings.json"
        self.problems: list[Problem] = []
        self._may_write = True
        self._has_warned = False
        self._base = Settings()
        """This window's settings when it last loaded or saved them."""

    def load(self) -> Settings:
        self._base = self._stored() or Settings()
        return self._base

    def save(self, settings: Settings) -> None:
        """Writes what has changed in this window, and keeps what other windows have written."""
        stored = self._stored() if self._may_write else None
        if not self._may_write:
            return
        merged = _merged(self._base, settings, stored) if stored else settings
        try:
            save_json(self.path, VERSION, asdict(merged), indent=2)
            self._base = settings
        except AccessError as error:
            if not self._has_warned:
                self.problems.append(Problem(ProblemKind.UNWRITABLE, self.path, error.cause))
            self._has_warned = True

    def _stored(self) -> Settings | None:
        try:
            return load_json(self.path, VERSION, _read)
        except NewerFileError:
            self._make_read_only(Problem(ProblemKind.NEWER, self.path))
        except AccessError as error:
            self._make_read_only(Problem(ProblemKind.UNREADABLE, self.path, error.cause))
        except DamagedFileError:
            self._set_aside()
        return None

    def _make_read_only(self, problem: Problem) -> None:
        self._may_write = False
        self.problems.append(problem)

    def _set_aside(self) -> None:
        names = (self.path.with_name(f"settings.damaged-{number}.json") for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            self.path.rename(aside)
        except OSError:
            self._make_read_only(Problem(ProblemKind.DAMAGED, self.path))
        else:
            self.problems.append(Problem(ProblemKind.DAMAGED, aside))


def _merged(base: Settings, ours: Settings, theirs: Settings) -> Settings:
    """`theirs` with the changes that lead from `base` to `ours`."""
    setups = {
        game: replace(theirs.setup_of(game), **_changes(base.setup_of(game), setup))
        for game, setup in ours.setups.items()
    }
    return replace(replace(theirs, **_changes(base, ours)), setups={**theirs.setups, **setups})


def _changes(before: object, after: object) -> dict[str, Any]:
    return {key: value for key, value in vars(after).items() if value != getattr(before, key)}


def _read(stored: dict[str, Any]) -> Settings:
    """Reads stored settings. A missing key takes its default, and a wrong value raises."""
    values: dict[str, Any] = {
        key: choices[choices.index(stored[key])]
        for key, choices in _CHOICES.items()
        if key in stored
    }
    setups = {name: _read_setup(name, setup) for name, setup in stored.get("setups", {}).items()}
    engines = {name: command.strip() for name, command in stored.get("engines", {}).items()}
    return Settings(
        **values, setups=setups, engines=engines, analyst=stored.get("analyst", "").strip()
    )


def _read_setup(name: str, stored: dict[str, Any]) -> Setup:
    game, games = new_game(stored["game"]).spec, stored["games"]
    playing, watching = _read_players(stored["playing"]), _read_players(stored["watching"])
    is_series = type(games) is int and 1 <= games <= SERIES_LENGTHS[-1]
    if parse_game(game).name != name or not is_series or HUMAN in watching:
        raise ValueError(f"the set-up of {name} does not fit it")
    clock, has_opening = (
        format_clock(parse_clock(stored.get("clock", ""))),
        stored.get("has_opening"),
    )
    players = tuple(str(parse_player(spec)) for spec in stored.get("players", ()))
    return Setup(game, playing, watching, games, clock, bool(has_opening), players)


def _read_players(stored: list[str]) -> tuple[str, str]:
    first, second = (str(parse_player(spec)) for spec in stored)
    return first, second


class SettingsStore:
    """Holds the current settings, reports each change, and saves them when asked."""

    def __init__(self, folder: Path, on_change: Callable[[], object]) -> None:
        self.file, self._on_change = SettingsFile(folder), on_change
        self._unsaved: dict[str, Setup] = {}
        self.current = self._saved = self.file.load()

    @property
    def language(self) -> str:
        """The chosen language, or else the system's."""
        return self.current.language or i18n.best_language(system_languages())

    def change(self, **values: Any) -> None:
        self.current = replace(self.current, **values)
        self._on_change()

    def setup_of(self, game: str) -> Setup:
        return self._unsaved.get(game) or self.current.setup_of(game)

    def set_setup(self, game: str, setup: Setup) -> None:
        """That of a user's own game is not saved, since its file runs only once it is named."""
        if game in GAMES:
            self.change(setups={**self.current.setups, game: setup})
        else:
            self._unsaved[game] = setup
            self._on_change()

    def save(self) -> None:
        if self.current != self._saved:
            self._saved = self.current
            self.file.save(self.current)
