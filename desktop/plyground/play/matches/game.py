"""Plays one game between two players, with no window."""

from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError
from typing import NamedTuple, TypeAlias

from plyground.errors import ForfeitError
from plyground.games import Position, Side
from plyground.players import Player, StopFlag
from plyground.records.game_info import result_of

Watch: TypeAlias = Callable[[Position], object]
"""Is shown the game before each move, on the thread that plays it."""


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
