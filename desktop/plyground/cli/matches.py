"""The commands that set players against each other."""

import time
from collections import Counter
from typing import Annotated

import typer

from plyground.cli.options import MAX_WORKERS, PLAYER_HELP, Game, Json, Seed
from plyground.cli.output import print_json, progress_bar, warn_of_forfeits
from plyground.errors import PlygroundError
from plyground.games import new_game
from plyground.play.game_loop import Result
from plyground.play.matches.match import UnfinishedError, play_series
from plyground.play.matches.series import MAX_GAMES, Series
from plyground.players import check_player
from plyground.rating.elo import Score
from plyground.rating.sprt import MARGIN, Decision, Sprt

SPRT_GAMES = 2000


def match(
    game: Game,
    a: Annotated[str, typer.Argument(metavar="A", help=PLAYER_HELP)],
    b: Annotated[str, typer.Argument(metavar="B", help="The opponent.")],
    games: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_GAMES, metavar="N", help="How many games to play, at most."),
    ] = None,
    sprt: Annotated[bool, typer.Option("--sprt", help="Stop once the result is clear.")] = False,
    workers: Annotated[
        int, typer.Option(min=1, max=MAX_WORKERS, metavar="N", help="How many to play at once.")
    ] = 1,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Play a series between A and B, with sides alternating, and rate A against B."""
    started = time.perf_counter()
    if games is None and not sprt:
        raise PlygroundError("a match needs --games N, or --sprt")
    games = games or SPRT_GAMES
    series, test, faults = Series(new_game(game), games, seed), Sprt(), Counter[str]()
    for player in (a, b):
        check_player(player, game)  # A bad one is refused before any progress is shown.
    with progress_bar(games) as update:

        def report(result: Result | None = None) -> None:
            if result is not None:
                test.record(series.results[-1])
                faults.update(filter(None, [result.fault]))
            score = series.score
            update(f"{score.games}/{games} games: {_score_text(score)}", score.games)

        def is_enough() -> bool:
            return sprt and test.decision is not None

        report()
        try:
            play_series(series, a, b, workers=workers, on_game=report, is_enough=is_enough)
        except UnfinishedError as error:
            raise PlygroundError(f"{error}; before it, {_score_text(series.score)}") from None
    seconds = time.perf_counter() - started
    warn_of_forfeits(faults)

    score = series.score
    if as_json:
        print_json(
            wins=score.wins,
            draws=score.draws,
            losses=score.losses,
            elo=score.elo,
            interval=score.interval,
            seconds=seconds,
            **({"sprt": test.decision} if sprt else {}),
        )
        return
    low, high = map(round, score.interval)
    print(f"{a} against {b}: {_score_text(score)} in {seconds:.1f} s")
    print(f"Elo {round(score.elo):+} (95% interval {low:+} to {high:+})")
    clear = (Decision.A if score.elo > 0 else Decision.B) if score.is_clear else None
    if (decision := test.decision if sprt else clear) is Decision.CLOSE:
        print(f"Neither is stronger by {MARGIN} Elo.")
    elif decision:
        print(f"{a if decision is Decision.A else b} is stronger.")
    else:
        print("These games do not show which is stronger.")


def _score_text(score: Score) -> str:
    return f"{score.wins} won, {score.draws} drawn, {score.losses} lost"
