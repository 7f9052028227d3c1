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
_DEFINITION = re.compile(rb"(def +|import .*)%s\b|%s *=" % ((FUNCTION.encode(),) * 2))


def as_player(entry: str) -> str:
    """A spec as it is, and a Python file as its bot."""
    is_file = not _is_spec(entry) and BotSpec.parse(entry).file.lower().endswith(".py")
    return f"{BOT.name}:{entry}" if is_file else entry


def _is_spec(entry: str) -> bool:
    return entry.partition(":")[0].strip().lower() in PLAYERS


def expand(entries: Iterable[str]) -> list[str]:
    """The players, with each Python file, folder of them or pattern replaced by its bots."""
    players = []
    for entry in entries:
        if _is_spec(entry) or not (os.path.lexists(entry) or re.search(r"[/\\*?\[]|\.py$", entry)):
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
        below = glob.glob("**/*.[pP][yY]", root_dir=path, recursive=True)  # noqa: PTH207
        sources = {Path(each): _source(path / each) for each in below if (path / each).is_file()}
        bots = {file: source for file, source in sources.items() if _DEFINITION.search(source)}
        kept = (file for file in sources if file in bots or not _is_helper(file, bots))
        found = [os.path.join(entry, each) for each in kept]  # noqa: PTH118
    else:
        found = [each for each in glob.glob(entry, recursive=True) if each.endswith(".py")]  # noqa: PTH207
    if not found:
        raise SpecError(printable(f"there is no Python file at {entry}"))
    return sorted(found)


def _source(path: Path) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        return file.read(MAX_SOURCE)
    return b""


def _is_helper(file: Path, bots: dict[Path, bytes]) -> bool:
    """Whether a file is in a bot's own folder, or a bot in the top folder imports it."""
    name = re.escape(os.fsencode(Path(file.parts[0]).stem))
    imports = re.compile(rb"^\s*(import|from) (.*, ?)?%s\b" % name, re.MULTILINE)
    return any(
        bot.parent in file.parents if bot.parent.parts else imports.search(source)
        for bot, source in bots.items()
    )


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
