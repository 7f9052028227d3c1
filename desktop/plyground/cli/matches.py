"""The commands that set players against each other."""

import time
from typing import Annotated

import typer

from plyground.cli.options import MAX_WORKERS, PLAYER_HELP, Game, Json, Seed
from plyground.cli.output import print_json, progress_bar
from plyground.errors import PlygroundError
from plyground.games import new_game
from plyground.play.match import UnfinishedError, play_series
from plyground.play.ratings import Score
from plyground.play.series import MAX_GAMES, Series
from plyground.players import check_player


def match(
    game: Game,
    a: Annotated[str, typer.Argument(metavar="A", help=PLAYER_HELP)],
    b: Annotated[str, typer.Argument(metavar="B", help="The opponent.")],
    games: Annotated[
        int, typer.Option(min=1, max=MAX_GAMES, metavar="N", help="How many games to play.")
    ],
    workers: Annotated[
        int, typer.Option(min=1, max=MAX_WORKERS, metavar="N", help="How many to play at once.")
    ] = 1,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Play a series between A and B, with sides alternating, and rate A against B."""
    started = time.perf_counter()
    series = Series(new_game(game), games, seed)
    for player in (a, b):
        check_player(player, game)  # A bad one is refused before any progress is shown.
    with progress_bar(games) as update:

        def report() -> None:
            score = series.score
            update(f"{score.games}/{games} games: {_tally(score)}", score.games)

        report()
        try:
            play_series(series, a, b, workers=workers, on_game=report)
        except UnfinishedError as error:
            raise PlygroundError(f"{error}; before it, {_tally(series.score)}") from None
    seconds = time.perf_counter() - started

    score = series.score
    if as_json:
        print_json(
            wins=score.wins,
            draws=score.draws,
            losses=score.losses,
            elo=score.elo,
            interval=score.interval,
            seconds=seconds,
        )
        return
    low, high = map(round, score.interval)
    print(f"{a} against {b}: {_tally(score)} in {seconds:.1f} s")
    print(f"Elo {round(score.elo):+} (95% interval {low:+} to {high:+})")
    if score.is_clear:
        print(f"{a if score.elo > 0 else b} is stronger.")
    else:
        print("These games do not show which is stronger.")


def _tally(score: Score) -> str:
    return f"{score.wins} won, {score.draws} drawn, {score.losses} lost"
