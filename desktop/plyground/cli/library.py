"""The commands of the library."""

import json
import re
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from plyground.cli.options import Json
from plyground.cli.output import print_json, print_table, progress_bar, warn
from plyground.cli.records import Target, fields_of, games_text, headline, write_games
from plyground.errors import BAD_INPUT, PlygroundError, printable
from plyground.games import parse_game
from plyground.records.game_info import rank_level, read_date
from plyground.records.library.batches import Batches
from plyground.records.library.filters import Ending, Filter, Origin
from plyground.records.library.importing import ImportStats, import_games
from plyground.records.library.store import Library
from plyground.records.scanner import Scanner
from plyground.system.paths import user_folder

library = typer.Typer(help="The games that you have played, watched and imported.")

DEFAULT_LIMIT = 50
"""The number of games that `list` prints without --limit or --json."""
REFRESH_SECONDS = 0.1

Name = Annotated[str, typer.Option(metavar="TEXT", help="Part of a player's name or the event.")]
Game = Annotated[str, typer.Option("--game", metavar="GAME", help="A game's name, such as go.")]
Player = Annotated[str, typer.Option(metavar="NAME", help="A player's whole name.")]
OriginOption = Annotated[Origin | None, typer.Option(help="How the game came here.")]
Batch = Annotated[str, typer.Option("--batch", metavar="NAME", help="A batch of self-play.")]
Rank = Annotated[str, typer.Option("--rank", metavar="RANK", help="Of either player: 4k, 9k-1d.")]
Result = Annotated[Ending | None, typer.Option(help="Who won; won and lost are your own.")]
Date = Annotated[str, typer.Option(metavar="DATE", help="2024, 2024-05 or 2024-05-31; included.")]


@library.command("import")
def import_(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Records, folders and archives.")
    ],
    as_json: Json = False,
) -> None:
    """Add games. One that is there already is not added again."""
    for path in paths:
        try:
            path.stat()
        except OSError as error:
            raise PlygroundError(printable(f"{path}: {error.strerror}")) from None
    tally, shown_at = ImportStats(), time.monotonic()
    with Library(user_folder()) as store, progress_bar(1, persist=False) as show:

        def checkpoint() -> None:
            nonlocal shown_at
            if time.monotonic() > shown_at + REFRESH_SECONDS:
                shown_at = time.monotonic()
                show(games_text(tally.read), walk.done)

        walk = Scanner(paths, checkpoint)
        import_games(store, walk, tally)
    for found in tally.problems:
        warn(str(found))
    if unlisted := tally.failed - len(tally.problems):
        warn(f"and {unlisted:,} more")
    if tally.guessed:
        warn(f"the charset of {games_text(tally.guessed)} is guessed, so names may be wrong")
    if as_json:
        counts = {key: getattr(tally, key) for key in ("added", "duplicates", "failed")}
        problems = [
            {"file": found.file, "game": found.number or None, "cause": str(found.item)}
            for found in tally.problems
        ]
        print_json(**counts, skipped=walk.skipped, problems=problems)
    else:
        print(
            f"Added {games_text(tally.added)}; {tally.duplicates:,} there already, "
            f"{tally.failed:,} failed."
        )
        if walk.skipped:
            print(f"Files passed over, as they hold no game: {walk.skipped:,}")
    raise typer.Exit(BAD_INPUT if tally.failed and not tally.read else 0)


@library.command("list")
def list_(
    name: Name = "",
    game: Game = "",
    player: Player = "",
    origin: OriginOption = None,
    rank: Rank = "",
    result: Result = None,
    since: Date = "",
    until: Date = "",
    batch: Batch = "",
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=1 << 60, help="At most this many.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List games, the last added first."""
    dates = _date(since), _date(until)
    wanted = Filter(name, _game_name(game), player, origin, _levels(rank), result, *dates)
    with Library(user_folder()) as store:
        wanted = replace(wanted, batch=batch and Batches(store).get(batch).name)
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


@library.command()
def export(
    target: Target,
    name: Name = "",
    game: Game = "",
    player: Player = "",
    origin: OriginOption = None,
    rank: Rank = "",
    result: Result = None,
    since: Date = "",
    until: Date = "",
    batch: Batch = "",
    as_json: Json = False,
) -> None:
    """Write games to a file."""
    dates = _date(since), _date(until)
    wanted = Filter(name, _game_name(game), player, origin, _levels(rank), result, *dates)
    with Library(user_folder()) as store:
        wanted = replace(wanted, batch=batch and Batches(store).get(batch).name)
        write_games(target, store.texts(wanted), as_json)


@library.command()
def batches(as_json: Json = False) -> None:
    """List the batches of self-play."""
    with Library(user_folder()) as store:
        found = Batches(store).all()
    keys = ("name", "game", "player", "seed", "games", "wanted")
    if as_json:
        print_json(batches=[{key: getattr(batch, key) for key in keys} for batch in found])
    elif found:
        rows = [[str(getattr(batch, key)) for key in keys] for batch in found]
        print_table(keys, rows, text={"name", "game", "player"})
    else:
        print("There are no batches.")


@library.command()
def delete_batch(
    name: Annotated[str, typer.Argument(metavar="NAME", help="As `library batches` gives it.")],
    as_json: Json = False,
) -> None:
    """Delete a batch of self-play, with all its games, for good."""
    with Library(user_folder()) as store:
        batch = Batches(store).get(name)
        Batches(store).delete(batch)
    if as_json:
        print_json(games=batch.games)
    else:
        print(f"Deleted {games_text(batch.games)}.")


def _game_name(game: str) -> str:
    if ":" in game:
        raise PlygroundError(f"--game takes a name without keys, such as go, not {game!r}")
    return parse_game(game).name if game else ""


def _levels(text: str) -> tuple[int, int] | None:
    ranks = re.split(r"-(?=\W*\d)|\.\.|~", text) if text else []
    levels = [level for level in map(rank_level, ranks) if level is not None]
    if len(levels) != len(ranks):
        raise PlygroundError(f"--rank takes a rank or two, such as 4k or 9k-1d, not {text!r}")
    return (min(levels), max(levels)) if levels else None


def _date(text: str) -> str:
    if read_date(text) != text:
        raise PlygroundError(f"{text!r} is not a date such as 2024, 2024-05 or 2024-05-31")
    return text
