"""The command that plays a round robin."""

import time
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from plyground.cli.options import MAX_WORKERS, PLAYER_HELP, Game, Json, Scheduler, Seed
from plyground.cli.output import print_json, print_table, progress_bar, warn, warn_of_forfeits
from plyground.cli.workers import open_pool
from plyground.errors import printable
from plyground.play.matches.series import MAX_GAMES
from plyground.play.matches.tournament import tournament_for
from plyground.rating.standings import Row, as_csv, standings
from plyground.records.library.store import Library
from plyground.system.files import check_writable, write_file
from plyground.system.paths import user_folder
from plyground.system.pool import thread_pool

RATING_KEYS = ("player", "elo", "interval", "points", "games")


def tournament(
    game: Game,
    players: Annotated[list[str], typer.Argument(metavar="PLAYER...", help=PLAYER_HELP)],
    games: Annotated[
        int, typer.Option(min=2, max=MAX_GAMES, metavar="N", help="For each pair; even.")
    ] = 10,
    out: Annotated[
        Path | None, typer.Option("--csv", metavar="FILE", help="Write the table there too.")
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_WORKERS, metavar="N", help="Games at once; else all cores."),
    ] = None,
    scheduler: Scheduler = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Have every player meet every other, and rate them. Run it again to resume."""
    started = time.perf_counter()
    if out is not None:
        check_writable(out)
    with Library(user_folder()) as library, open_pool(thread_pool, workers, scheduler) as pool:
        event = tournament_for(library, game, players, games, seed)
        if event.results:
            warn(f"going on with tournament {event.id}, after {len(event.results)} games")
        with progress_bar(event.size) as update:
            update(f"{len(event.results)}/{event.size} games", len(event.results))
            for _finished_game in event.play(pool):
                update(f"{len(event.results)}/{event.size} games", len(event.results))
    faults = Counter(each.fault for each in event.results.values() if each.fault)
    warn_of_forfeits(faults)
    rows = standings(event.settings.players, event.table())
    if as_json:
        print_json(
            ratings=[{key: getattr(row, key) for key in RATING_KEYS} for row in rows],
            table=[row.against for row in rows],
            forfeits=faults.total(),
            seconds=time.perf_counter() - started,
        )
    else:
        _print(rows)
    if out is not None:
        write_file(out, as_csv(rows))


def _print(rows: list[Row]) -> None:
    places = [str(place) for place in range(1, len(rows) + 1)]
    lines = [
        (
            place,
            printable(row.player),
            f"{round(row.elo):+}",
            f"±{round(row.interval[1] - row.elo)}",
            f"{row.points:g}/{row.games}",
            *("·" if points is None else f"{points:g}" for points in row.against),
        )
        for place, row in zip(places, rows, strict=True)
    ]
    print_table(("", "player", "Elo", "95%", "points", *places), lines, text={"player"})
