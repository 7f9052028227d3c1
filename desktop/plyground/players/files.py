"""The files in players' specs: a class's folder of bots, and paths that hold from any folder."""

import glob
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from plyground.errors import SpecError, printable
from plyground.players.bots import BOT, FUNCTION, LIMIT, BotSpec
from plyground.players.registry import PLAYERS, parse_player
from plyground.spec import NO_FILE, File
from plyground.system.user_code import path_of

MAX_SOURCE = 1 << 20


def expand(entries: Iterable[str]) -> list[str]:
    """The players, with each Python file, folder of them or pattern replaced by its bots."""
    players = []
    for entry in entries:
        name = entry.partition(":")[0].strip().lower()
        if name in PLAYERS or not (os.path.lexists(entry) or re.search(r"[/\\*?\[]|\.py$", entry)):
            players.append(entry)
        else:
            players += [f"{BOT.name}:{file}" for file in bot_files(entry)]
    return players


def bot_files(entry: str) -> list[str]:
    """The file itself, those that match, or those in a folder and its folders."""
    path = path_of(entry)
    if os.path.isfile(path):  # noqa: PTH113 - a Path raises for some names
        return [entry]
    if os.path.isdir(path):  # noqa: PTH112
        below = glob.glob("**/*.py", root_dir=path, recursive=True)  # noqa: PTH207
        files = [each for each in below if (path / each).is_file()]
        own = {os.path.dirname(f) for f in files if _is_bot(path / f)}  # noqa: PTH120
        # A folder's other files are its bots' helpers. In the top one they are entries that fail.
        kept = (f for f in files if _is_bot(path / f) or os.path.dirname(f) not in own - {""})  # noqa: PTH120
        found = [os.path.join(entry, each) for each in kept]  # noqa: PTH118
    else:
        found = [each for each in glob.glob(entry, recursive=True) if each.endswith(".py")]  # noqa: PTH207
    if not found:
        raise SpecError(printable(f"there is no Python file at {entry}"))
    return sorted(found)


def _is_bot(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return FUNCTION.encode() in file.read(MAX_SOURCE)
    return False


def with_time_limit(player: str, seconds: float | None) -> str:
    """A bot with that limit for a move, unless it has its own. Other players stay as they are."""
    if seconds is None or (spec := parse_player(player)).name != BOT.name:
        return player
    bot = BotSpec.parse(spec.values["file"])
    return player if LIMIT.key in bot.parameters else f"{BOT.name}:{bot.with_limit(seconds)}"


def absolute(player: str) -> str:
    """The shortest spelling of a spec that means the same in every folder."""
    spec = parse_player(player)
    if spec.name == BOT.name and (bot := BotSpec.parse(spec.values["file"])).file:
        return f"{BOT.name}:{replace(bot, file=str(path_of(bot.file)))}"
    files = (each.key for each in spec.options if isinstance(each, File))
    named = (key for key in files if spec.values[key] not in (None, NO_FILE))
    return str(spec.replace(**{key: str(path_of(spec.values[key])) for key in named}))
