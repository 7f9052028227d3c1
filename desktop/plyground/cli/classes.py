"""The commands that check a student's bot or game."""

from functools import partial
from pathlib import Path
from typing import Annotated

from plyground.cli.options import Game, TimeLimit, Workers, argument
from plyground.cli.output import Report, progress_bar
from plyground.errors import SpecError, UserCodeError, printable
from plyground.games import new_game
from plyground.games.custom import checking
from plyground.play.matches.bot_check import fault_of
from plyground.players.bots import BOT, BotSpec
from plyground.players.files import bot_files, with_time_limit
from plyground.system.pool import thread_pool
from plyground.system.user_code import path_of, stamp_of

PREFIX = f"{BOT.name}:"
FAULTY = 1
"""The exit status when a check has found a fault."""


def check_bot(
    game: Game,
    entries: Annotated[list[str], argument("FILE...", "Bots: files, folders or patterns.")],
    time_limit: TimeLimit = None,
    workers: Workers = None,
) -> Report:
    """Try each bot in two short games, and say what is wrong with it."""
    start, files, faults = (
        new_game(game),
        [f for each in entries for f in _files(each.removeprefix(PREFIX))],
        list[str | None](),
    )
    texts = [with_time_limit(PREFIX + file, time_limit).removeprefix(PREFIX) for file in files]
    with thread_pool(workers) as pool, progress_bar(len(files), persist=False) as update:
        for fault in pool.run(partial(fault_of, start, text, pool.stop) for text in texts):
            faults.append(fault)
            update(f"{len(faults)}/{len(files)} bots", len(faults))
    pairs = list(zip(files, faults, strict=True))
    report = Report(
        *(printable(f"{file}: {fault or 'ok'}") for file, fault in pairs),
        bots=[{"file": file, "ok": fault is None, "error": fault} for file, fault in pairs],
    )
    report.status = FAULTY * any(faults)
    return report


def _files(entry: str) -> list[str]:
    """An entry's bots. A missing file stays, so that it is reported among the others."""
    try:
        return bot_files(entry)
    except SpecError:
        if path_of(BotSpec.parse(entry).file).suffix == ".py" and "*" not in entry:
            return [entry]
        raise


def check_game(file: Annotated[Path, argument("FILE", "A game written in Python.")]) -> Report:
    """Hold a game of your own to its contract, and say what is wrong with it."""
    stamp_of(path := path_of(str(file).removeprefix("custom:")))
    try:
        results = checking.check_game(path)
    except UserCodeError as error:
        (report := Report(str(error), ok=False, error=str(error))).status = FAULTY
        return report
    text = "ok. Of {games} random games, the sides won {first} and {second}, with {draws} draws."
    return Report(text.format(games=checking.GAMES, **results), ok=True, error=None, **results)
