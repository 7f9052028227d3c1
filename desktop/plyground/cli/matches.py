"""The commands that set players against each other."""

import time
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from plyground.cli.options import (
    MAX_WORKERS,
    PLAYER_HELP,
    ClockText,
    Game,
    Json,
    Scheduler,
    Seed,
    TimeLimit,
    Workers,
    argument,
    count,
    option,
)
from plyground.cli.output import Report, Table, progress_bar, warn
from plyground.cli.workers import open_pool
from plyground.errors import PlygroundError, printable
from plyground.games import new_game
from plyground.play.clock import parse_clock
from plyground.play.game_loop import Result, Termination
from plyground.play.matches.match import UnfinishedError, play_series
from plyground.play.matches.series import MAX_GAMES, WIN, Series
from plyground.players import check_player, parse_player
from plyground.players.evaluations import evaluation_of
from plyground.players.files import as_player, expand, with_time_limit
from plyground.rating.elo import Score
from plyground.rating.sprt import MARGIN, Decision, Sprt
from plyground.system.files import check_writable, write_file
from plyground.system.paths import user_folder
from plyground.system.pool import thread_pool

SPRT_GAMES = 2000
RATING_KEYS = ("player", "elo", "interval", "points", "games", "forfeits", "faults", "seconds")
ENTRY_HELP = "Players, and files of bots: one, a folder or a pattern."
AGAINST_HELP = "Each plays only this opponent. Give it once for each."
MAX_COLUMNS = 16
"""The most opponents that the printed table has room for."""


def match(
    game: Game,
    a: Annotated[str, argument("A", PLAYER_HELP)],
    b: Annotated[str, argument("B", "The opponent.")],
    games: Annotated[int | None, count(MAX_GAMES, "How many games to play, at most.")] = None,
    sprt: Annotated[bool, typer.Option("--sprt", help="Stop once the result is clear.")] = False,
    workers: Annotated[int, count(MAX_WORKERS, "How many to play at once.")] = 1,
    seed: Seed = None,
    clock: ClockText = "",
    time_limit: TimeLimit = None,
) -> Report:
    """Play a series between A and B, with sides alternating, and rate A against B."""
    started = time.perf_counter()
    if games is None and not sprt:
        raise PlygroundError("a match needs --games N, or --sprt")
    games = games or SPRT_GAMES
    series, test, faults = Series(new_game(game), games, seed), Sprt(), Counter[str]()
    a, b = (with_time_limit(as_player(each), time_limit) for each in (a, b))
    for player in (a, b):
        check_player(player, game)  # A bad one is refused before any progress is shown.
    start_clock, timeouts, forfeits = parse_clock(clock), [0, 0], [0, 0]
    with progress_bar(games) as update:
        update(f"0/{games} games: {_score_text(series.score)}", 0)

        def on_game(result: Result) -> bool:
            test.record(series.results[-1])
            faults.update(filter(None, [result.fault]))
            timeouts[series.results[-1] == WIN] += result.termination is Termination.TIME
            forfeits[series.results[-1] == WIN] += result.termination is Termination.FORFEIT
            score = series.score
            update(f"{score.games}/{games} games: {_score_text(score)}", score.games)
            return sprt and test.decision is not None

        try:
            play_series(series, a, b, workers=workers, clock=start_clock, on_game=on_game)
        except UnfinishedError as error:
            raise PlygroundError(f"{error}; before it, {_score_text(series.score)}") from None
    seconds, score = time.perf_counter() - started, series.score
    _warn_of_forfeits(faults)
    low, high = map(round, score.interval)
    clear = (Decision.A if score.elo > 0 else Decision.B) if score.is_clear else None
    verdicts = {
        Decision.A: f"{a} is stronger.",
        Decision.B: f"{b} is stronger.",
        Decision.CLOSE: f"Neither is stronger by {MARGIN} Elo.",
        None: "These games do not show which is stronger.",
    }
    evaluations = [evaluation_of(parse_player(each), series.start) for each in (a, b)]
    uses = (f"{p} evaluates with {e}." for p, e in zip((a, b), evaluations, strict=True) if e)
    late = (f"{p} lost {n} on time." for p, n in zip((a, b), timeouts, strict=True) if n)
    return Report(
        f"{a} against {b}: {_score_text(score)} in {seconds:.1f} s",
        f"Elo {round(score.elo):+} (95% interval {low:+} to {high:+})",
        verdicts[test.decision if sprt else clear],
        *uses,
        *late,
        **asdict(score),
        elo=score.elo,
        interval=score.interval,
        seconds=seconds,
        timeouts=timeouts,
        forfeits=forfeits,
        evaluations=evaluations,
        **({"sprt": test.decision} if sprt else {}),
    )


def tournament(
    game: Game,
    players: Annotated[list[str], argument("PLAYER...", ENTRY_HELP)],
    against: Annotated[list[str] | None, option("PLAYER", AGAINST_HELP)] = None,
    games: Annotated[int, count(MAX_GAMES, "For each pair; even.", least=2)] = 10,
    out: Annotated[Path | None, option("FILE", "Write the table there too.", "--csv")] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    seed: Seed = None,
    clock: ClockText = "",
    time_limit: TimeLimit = None,
    as_json: Json = False,
) -> None:
    """Have every player meet every other, and rate them. Run it again to resume."""
    # Imported here, so that `match` does not wait for NumPy and the library.
    from plyground.play.matches.tournament import tournament_for
    from plyground.rating.standings import as_csv
    from plyground.records.library.store import Library

    started = time.perf_counter()
    if out is not None:
        check_writable(out)
    entries, opponents = (
        [str(parse_player(with_time_limit(each, time_limit))) for each in expand(given)]
        for given in (players, against or ())
    )
    with Library(user_folder()) as library, open_pool(thread_pool, workers, scheduler) as pool:
        event = tournament_for(library, game, entries, games, seed, clock, opponents)
        if event.results:
            warn(f"going on with tournament {event.id}, after {len(event.results)} games")
        with progress_bar(event.size) as update:
            update(f"{len(event.results)}/{event.size} games", len(event.results))
            for _game in event.play(pool):
                update(f"{len(event.results)}/{event.size} games", len(event.results))
    rows = event.standings([*entries, *opponents])
    for row in rows:
        _warn_of_forfeits(Counter({f"{row.player}: {f}": n for f, n in row.faults.items()}))
    columns = [n for n, row in enumerate(rows) if not opponents or row.place >= len(entries)]
    columns, lines = columns * (len(columns) <= MAX_COLUMNS), []
    for number, row in enumerate(rows, start=1):
        elo = f"{round(row.elo):+}", f"±{round(row.interval[1] - row.elo)}"
        conduct = f"{row.points:g}/{row.games}", str(row.forfeits), f"{row.seconds:.1f}"
        points = ("·" if row.against[n] is None else f"{row.against[n]:g}" for n in columns)
        lines.append((str(number), printable(row.player), *elo, *conduct, *points))
    headers = "", "player", "Elo", "95%", "points", "forfeits", "seconds"
    Report(
        Table((*headers, *(str(n + 1) for n in columns)), lines, text={"player"}),
        ratings=[{key: getattr(row, key) for key in RATING_KEYS} for row in rows],
        table=[row.against for row in rows],
        forfeits=sum(row.forfeits for row in rows),
        seconds=time.perf_counter() - started,
    ).print(as_json)  # First, so that a file that cannot be written does not lose it.
    if out is not None:
        write_file(out, as_csv(rows))


def _warn_of_forfeits(faults: Counter[str]) -> None:
    for fault, games in faults.items():
        warn(f"{games} forfeited: {fault}")


def _score_text(score: Score) -> str:
    return f"{score.wins} won, {score.draws} drawn, {score.losses} lost"
