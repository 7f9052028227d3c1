"""Plays the games of a series with no window, several at a time."""

from collections.abc import Callable, Iterator
from functools import partial

from plyground.errors import EngineError, PlygroundError
from plyground.games import Position, level_set_of
from plyground.play.game_loop import Result, Watch, play_game
from plyground.play.matches.openings import after_opening
from plyground.play.matches.series import Pairing, Series, points_of
from plyground.players import StopFlag, new_player, parse_player
from plyground.players.levels import ADAPTIVE, level_spec
from plyground.players.player import BasePlayer
from plyground.rating.history import RatingHistory
from plyground.search.limits import Clock
from plyground.system.pool import thread_pool

QUEUED_PER_WORKER = 16
"""Games handed out ahead: enough that one long game idles nobody, few enough to cancel at once."""


class UnfinishedError(PlygroundError):
    """An engine has failed in the middle of a game. The message holds the moves so far."""


def play_pairing(
    start: Position,
    pairing: Pairing,
    a: str,
    b: str,
    stop: StopFlag | None,
    watch: Watch | None = None,
    clock: Clock | None = None,
) -> tuple[Position, Result]:
    """Plays one game of a series between new players, and returns its last position and result."""
    specs = {pairing.a_side: a, pairing.a_side.other: b}
    players = {side: new_player(specs[side], seed=seed) for side, seed in pairing.seeds.items()}
    position = after_opening(start, pairing.opening)
    try:
        return position, play_game(position, players, stop or StopFlag(), watch, clock)
    except EngineError as error:
        moves = " ".join(map(position.format_move, position.moves))
        where = f'game {pairing.index + 1} stands at --moves "{moves}"'
        raise UnfinishedError(f"{error}; {where}") from None
    finally:
        for player in players.values():
            if isinstance(player, BasePlayer):
                player.close()


def play_series(
    series: Series,
    a: str,
    b: str,
    *,
    workers: int = 1,
    clock: Clock | None = None,
    on_game: Callable[[Result], bool | None] = lambda result: None,
) -> None:
    """Plays and records the series between two specs, to its end or until `on_game` returns True.

    Games are recorded in order, so the results do not depend on `workers`. Any exception, Ctrl-C
    included, stops every search. `adaptive` starts afresh and follows the other player, so its
    games come one after another.
    """
    histories = [
        RatingHistory(level_set_of(series.start)) if _is_adaptive(each) else None for each in (a, b)
    ]
    workers, queued = (1, 1) if any(histories) else (workers, QUEUED_PER_WORKER)

    def jobs(stop: StopFlag | None) -> Iterator[Callable[[], tuple[Position, Result]]]:
        for index in range(series.games):
            one, other = (
                level_spec(history.level) if history else spec
                for history, spec in zip(histories, (a, b), strict=True)
            )
            pairing = series.pairing(index)
            yield partial(play_pairing, series.start, pairing, one, other, stop, clock=clock)

    with thread_pool(workers) as pool:
        for index, (_end, result) in enumerate(pool.run(jobs(pool.stop), queued=queued)):
            series.record(pairing := series.pairing(index), result.winner)
            opponents = pairing.a_side.other, pairing.a_side
            for history, opponent in zip(histories, opponents, strict=True):
                if history:
                    history.add(history.level, points_of(opponent, result.winner))
            if on_game(result):
                return


def _is_adaptive(spec: str) -> bool:
    return parse_player(spec).name == ADAPTIVE.name
