"""The people who share one computer. Each has a folder for ratings and progress."""

import operator
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

from plyground.errors import RatingsError
from plyground.system.files import AccessError
from plyground.system.versioned_json import DamagedFileError, NewerFileError, load_json, save_json

VERSION = 1
FIRST = 1
"""The profile that is always there. Its files are in the user's folder itself."""
LONGEST_NAME = 24


class Profile(NamedTuple):
    id: int = FIRST
    name: str = ""
    """It is empty until the person gives one."""

    def folder(self, user_folder: Path) -> Path:
        return user_folder if self.id == FIRST else user_folder / "profiles" / str(self.id)


FIRST_PROFILE = Profile()


class Profiles:
    """Every use reads the file anew. One that cannot be read raises, and is never written over."""

    def __init__(self, user_folder: Path) -> None:
        self.path = user_folder / "profiles.json"

    def all(self) -> list[Profile]:
        return [Profile(*each) for each in self._load()[0].items()]

    def current(self) -> Profile:
        names, current = self._load()
        return Profile(current, names[current])

    def choose(self, profile: int) -> Profile:
        """Makes a profile the one that the next start, and the commands, use."""
        names, _current = self._load()
        self._save(names, profile)
        return Profile(profile, names[profile])

    def name(self, profile: int | None, name: str) -> Profile:
        """Renames a profile, or for None adds one."""
        names, current = self._load()
        profile, name = profile or max(names) + 1, unicodedata.normalize("NFC", name.strip())
        if any(
            other.casefold() == name.casefold() for id_, other in names.items() if id_ != profile
        ):
            raise RatingsError("there is a profile of that name already")
        self._save(names | {profile: name}, current)
        return Profile(profile, name)

    def _load(self) -> tuple[dict[int, str], int]:
        try:
            return load_json(self.path, VERSION, _parse) or ({FIRST: ""}, FIRST)
        except (AccessError, DamagedFileError, NewerFileError) as error:
            raise _unusable(error) from None

    def _save(self, names: dict[int, str], current: int) -> None:
        profiles = [{"id": id_, "name": name} for id_, name in names.items()]
        try:
            save_json(self.path, VERSION, {"current": current, "profiles": profiles}, indent=2)
        except AccessError as error:
            raise _unusable(error) from None


def _unusable(error: AccessError | DamagedFileError | NewerFileError) -> RatingsError:
    return RatingsError("the profiles cannot be used: {cause}", cause=error.note)


def _parse(stored: dict[str, Any]) -> tuple[dict[int, str], int]:
    names = {operator.index(each["id"]): each["name"].strip() for each in stored["profiles"]}
    if min(names) != FIRST or max(names) >= 1 << 31 or stored["current"] not in names:
        raise ValueError("a profile is missing")
    return names, operator.index(stored["current"])
