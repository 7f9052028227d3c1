"""Plays the games of a series with no window, several at a time."""

from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import NamedTuple, TypeAlias, TypeVar

from plyground.errors import EngineError, ForfeitError, PlygroundError
from plyground.games import Position, Side, level_set_of
from plyground.play.matches.openings import after_opening
from plyground.play.matches.series import Pairing, Series, points_of
from plyground.players import Player, StopFlag, new_player, parse_player
from plyground.players.adaptive import ADAPTIVE
from plyground.players.levels import level_spec
from plyground.rating.history import RatingHistory
from plyground.records.game_info import result_of

T = TypeVar("T")
Watch: TypeAlias = Callable[[Position], object]
"""Is shown the game before each move, on the thread that plays it."""

QUEUED_PER_WORKER = 16
"""Games handed out ahead: enough that one long game idles nobody, few enough to cancel at once."""
WAKE_SECONDS = 0.2
"""Windows delivers Ctrl-C only between waits, so no wait is longer than this."""


class UnfinishedError(PlygroundError):
    """An engine has failed. The message holds the game so far."""


class Verdict(NamedTuple):
    winner: Side | None
    result: str
    """As in `GameInfo`."""
    fault: str = ""
    """Why the loser forfeited, if it did."""


def play_game(
    position: Position, players: Mapping[Side, Player], stop: StopFlag, watch: Watch | None = None
) -> Verdict:
    """Plays `position` to its end, a resignation or a forfeit."""
    while (side := position.to_move) is not None:
        if watch is not None:
            watch(position)
        try:
            answer = players[side].think(position, stop=stop)
        except ForfeitError as error:
            return Verdict(side.other, result_of(side.other, forfeited=True), str(error))
        if stop.is_set():
            raise CancelledError
        if answer.resign:
            return Verdict(side.other, result_of(side.other, resigned=True))
        position.play(answer.move)
    outcome = position.outcome()
    assert outcome is not None
    return Verdict(outcome.winner, result_of(outcome.winner, outcome.margin))


def play_pairing(
    start: Position, pairing: Pairing, a: str, b: str, stop: StopFlag, watch: Watch | None = None
) -> tuple[Position, Verdict]:
    """With fresh players, which have seeds of their own."""
    specs = {pairing.a_side: a, pairing.a_side.other: b}
    players = {side: new_player(specs[side], seed=seed) for side, seed in pairing.seeds.items()}
    position = after_opening(start, pairing.opening)
    try:
        return position, play_game(position, players, stop, watch)
    except EngineError as error:
        moves = " ".join(map(position.format_move, position.moves))
        where = f'game {pairing.index + 1} stands at --moves "{moves}"'
        raise UnfinishedError(f"{error}; {where}") from None


def play_series(
    series: Series,
    a: str,
    b: str,
    *,
    workers: int = 1,
    on_game: Callable[[Verdict], object] = lambda verdict: None,
    is_enough: Callable[[], bool] = lambda: False,
) -> None:
    """Plays and records the series between two player specs, to its end or until `is_enough`.

    Games are recorded in order, so the results do not depend on `workers`. Any exception, Ctrl-C
    included, stops every search. `adaptive` starts afresh and follows the other player, so its
    games come one after another.
    """
    histories = [
        RatingHistory(level_set_of(series.start)) if _is_adaptive(each) else None for each in (a, b)
    ]
    ahead = 1 if any(histories) else workers * QUEUED_PER_WORKER
    stop, pairings = StopFlag(), map(series.pairing, range(series.games))
    pending: deque[tuple[Pairing, Future[tuple[Position, Verdict]]]] = deque()
    # Threads are enough: the searches release the GIL.
    executor = ThreadPoolExecutor(workers)
    try:
        while not is_enough():
            one, other = (
                level_spec(history.level) if history else spec
                for history, spec in zip(histories, (a, b), strict=True)
            )
            for each in islice(pairings, ahead - len(pending)):
                pending.append(
                    (each, executor.submit(play_pairing, series.start, each, one, other, stop))
                )
            if not pending:
                return
            pairing, future = pending.popleft()
            verdict = wait_for(future)[1]
            series.record(pairing, verdict.winner)
            for history, rival in zip(
                histories, (pairing.a_side.other, pairing.a_side), strict=True
            ):
                if history:
                    history.add(history.level, points_of(rival, verdict.winner))
            on_game(verdict)
    finally:
        stop.set()
        executor.shutdown(cancel_futures=True)


def _is_adaptive(spec: str) -> bool:
    return parse_player(spec).name == ADAPTIVE.name


def wait_for(future: Future[T]) -> T:
    """Waits for the result in a way that Ctrl-C ends on every system."""
    while not future.done():
        wait([future], WAKE_SECONDS)
    return future.result()
