"""The commands of the library."""

import json
import re
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from plyground.cli.command import subcommands
from plyground.cli.options import Charset, Json, OptionGroup, argument, count, option
from plyground.cli.output import Report, Table, progress_bar, warn
from plyground.cli.records import (
    Target,
    fields_of,
    games_text,
    headline,
    warn_of_notes,
    write_games,
)
from plyground.errors import BAD_INPUT, PlygroundError, printable
from plyground.games import parse_game
from plyground.records.game_info import rank_level, read_date
from plyground.records.library.filters import Ending, Filter, Origin
from plyground.records.library.importing import ImportStats, import_games
from plyground.records.library.store import Library
from plyground.records.scanner import Scanner
from plyground.system.paths import user_folder

DEFAULT_LIMIT = 50
"""The number of games that `list` prints without --limit or --json."""
REFRESH_SECONDS = 0.1
Date = Annotated[str, option("DATE", "2024, 2024-05 or 2024-05-31; included.")]


def _filter(
    name: Annotated[str, option("TEXT", "Part of a player's name or the event.")] = "",
    game: Annotated[str, option("GAME", "A game's name, such as go.", "--game")] = "",
    player: Annotated[str, option("NAME", "A player's whole name.")] = "",
    origin: Annotated[Origin | None, typer.Option(help="How the game came here.")] = None,
    rank: Annotated[str, option("RANK", "Of either player: 4k, 9k-1d.", "--rank")] = "",
    result: Annotated[
        Ending | None, typer.Option(help="Who won; won and lost are your own.")
    ] = None,
    since: Date = "",
    until: Date = "",
    batch: Annotated[str, option("NAME", "A batch of self-play.")] = "",
) -> Filter:
    for date in (since, until):
        if read_date(date) != date:
            raise PlygroundError(f"{date!r} is not a date such as 2024, 2024-05 or 2024-05-31")
    if ":" in game:
        raise PlygroundError(f"--game takes a name without keys, such as go, not {game!r}")
    game, levels = game and parse_game(game).name, _levels(rank)
    check_batch(batch)
    return Filter(name, game, player, origin, levels, result, since, until, batch=batch)


Wanted = Annotated[Filter, OptionGroup(_filter)]


def import_(
    paths: Annotated[list[Path], argument("PATH...", "Records, folders and archives.")],
    charset: Charset = None,
) -> Report:
    """Add games. One that is there already is not added again."""
    for path in paths:
        try:
            path.stat()
        except OSError as error:
            raise PlygroundError(printable(f"{path}: {error.strerror}")) from None
    stats, shown_at = ImportStats(), time.monotonic()
    with Library(user_folder()) as store, progress_bar(1, persist=False) as show:

        def checkpoint() -> None:
            nonlocal shown_at
            if time.monotonic() > shown_at + REFRESH_SECONDS:
                shown_at = time.monotonic()
                show(games_text(stats.read), scanner.done)

        scanner = Scanner(paths, checkpoint, charset)
        import_games(store, scanner, stats, corrects=charset is not None)
    for found in stats.problems:
        warn(str(found))
    if unlisted := stats.failed - len(stats.problems):
        warn(f"and {unlisted:,} more")
    warn_of_notes(stats.notes)
    if stats.guessed:
        warn("if names are wrong, import again with --charset NAME, which corrects them")
    counts = {key: getattr(stats, key) for key in ("added", "filled", "duplicates", "failed")}
    problems = [
        {"file": found.file, "game": found.number or None, "cause": str(found.item)}
        for found in stats.problems
    ]
    others = f"{stats.duplicates:,} there already, {stats.failed:,} failed"
    text = f"Added {games_text(stats.added)}; {others}."
    if stats.filled:
        verb = "Corrected" if charset else "Filled in"
        text += f"\n{verb} the names of {games_text(stats.filled)}."
    if scanner.skipped:
        text += f"\nFiles passed over, as they hold no game: {scanner.skipped:,}"
    report = Report(text, **counts, skipped=scanner.skipped, problems=problems)
    report.status = BAD_INPUT if stats.failed and not stats.read else 0
    return report


def list_(
    wanted: Wanted,
    limit: Annotated[int | None, count(1 << 60, "At most this many.")] = None,
    as_json: Json = False,
) -> None:
    """List games, the last added first."""
    with Library(user_folder()) as store:
        if as_json:
            # A whole library is printed as it is read. Counting first meets most faults in time.
            total, separator = store.count(wanted), ""
            sys.stdout.write(f'{{"total": {total}, "games": [')
            for entry in store.find(wanted, limit or -1):
                fields = {"id": entry.id, **fields_of(entry.game, entry.info)}
                sys.stdout.write(separator + json.dumps(fields | {"length": entry.moves}))
                separator = ", "
            print("]}")
            return
        entries, total = store.first_page(wanted, limit or DEFAULT_LIMIT)
    for entry in entries:
        print(headline(entry.game, entry.info))
    more = f", of which these are the last {len(entries):,}" if total > len(entries) else ""
    print(games_text(total) + more)


def export(target: Target, wanted: Wanted) -> Report:
    """Write games to a file."""
    with Library(user_folder()) as store:
        return write_games(target, store.texts(wanted))


def batches() -> Report:
    """List the batches of self-play."""
    keys = ("name", "game", "player", "seed", "games", "wanted")
    with Library(user_folder()) as store:
        found = [{key: getattr(batch, key) for key in keys} for batch in store.batches.all()]
    table = Table(keys, [[*map(str, batch.values())] for batch in found], text=keys[:3])
    return Report(table if found else "There are no batches.", batches=found)


def delete_batch(
    name: Annotated[str, argument("NAME", "As `library batches` gives it.")],
) -> Report:
    """Delete a batch of self-play, with all its games, for good."""
    with Library(user_folder()) as store:
        store.batches.delete(batch := store.batches.get(name))
    return Report(f"Deleted {games_text(batch.games)}.", games=batch.games)


def check_batch(name: str) -> None:
    """Raises if a batch is named that the library does not have."""
    if name:
        with Library(user_folder()) as store:
            store.batches.get(name)


def _levels(text: str) -> tuple[int, int] | None:
    ranks = re.split(r"-(?=\W*\d)|\.\.|~", text) if text else []
    levels = [level for level in map(rank_level, ranks) if level is not None]
    if len(levels) != len(ranks):
        raise PlygroundError(f"--rank takes a rank or two, such as 4k or 9k-1d, not {text!r}")
    return (min(levels), max(levels)) if levels else None


HELP = "The games that you have played, watched and imported."
library = subcommands(HELP, import_, list_, export, batches, delete_batch)
