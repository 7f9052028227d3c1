"""Plays the games of a series with no window, several at a time."""

from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import TypeVar

from plyground.errors import EngineError, PlygroundError
from plyground.games import Position, Side
from plyground.play.openings import after_opening
from plyground.play.series import Pairing, Series
from plyground.players import Player, StopFlag, new_player

T = TypeVar("T")

QUEUED_PER_WORKER = 16
"""Games handed out ahead: enough that one long game idles nobody, few enough to cancel at once."""
WAKE_SECONDS = 0.2
"""Windows delivers Ctrl-C only between waits, so no wait is longer than this."""


class UnfinishedError(PlygroundError):
    """An engine has failed. The message holds the game so far."""


def play_game(position: Position, players: Mapping[Side, Player], stop: StopFlag) -> Side | None:
    """Plays `position` to its end or a resignation, and returns the winner, or None for a draw."""
    while (side := position.to_move) is not None:
        answer = players[side].think(position, stop=stop)
        if stop.is_set():
            raise CancelledError
        if answer.resign:
            return side.other
        position.play(answer.move)
    outcome = position.outcome()
    assert outcome is not None
    return outcome.winner


def play_series(
    series: Series,
    a: str,
    b: str,
    *,
    workers: int = 1,
    on_game: Callable[[], None] = lambda: None,
) -> None:
    """Plays and records the whole series between two player specs.

    Each game has fresh players with seeds of its own and games are recorded in order, so the
    results do not depend on `workers`. Any exception, Ctrl-C included, stops every search.
    """
    stop = StopFlag()
    pending: deque[tuple[Pairing, Future[Side | None]]] = deque()

    def play(pairing: Pairing) -> Side | None:
        specs = {pairing.a_side: a, pairing.a_side.other: b}
        players = {side: new_player(specs[side], seed=seed) for side, seed in pairing.seeds.items()}
        position = after_opening(series.start, pairing.opening)
        try:
            return play_game(position, players, stop)
        except EngineError as error:
            moves = " ".join(map(position.format_move, position.moves))
            where = f'game {pairing.index + 1} stands at --moves "{moves}"'
            raise UnfinishedError(f"{error}; {where}") from None

    def record_oldest() -> None:
        pairing, future = pending.popleft()
        series.record(pairing, result_of(future))
        on_game()

    # Threads are enough: the searches release the GIL.
    executor = ThreadPoolExecutor(workers)
    try:
        for pairing in map(series.pairing, range(series.games)):
            pending.append((pairing, executor.submit(play, pairing)))
            if len(pending) >= workers * QUEUED_PER_WORKER:
                record_oldest()
        while pending:
            record_oldest()
    finally:
        stop.set()
        executor.shutdown(cancel_futures=True)


def result_of(future: Future[T]) -> T:
    """Waits for the result in a way that Ctrl-C ends on every system."""
    while not future.done():
        wait([future], WAKE_SECONDS)
    return future.result()
