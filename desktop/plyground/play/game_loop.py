"""How a turn is taken and how a game ends, in a match and in the window alike.

`play_game` takes the turns one after another. `GameController` takes each in the background.
"""

import math
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError
from dataclasses import dataclass, field, replace
from enum import StrEnum
from time import perf_counter
from typing import NamedTuple, TypeAlias

from plyground.errors import ForfeitError
from plyground.games import Position, Side
from plyground.games.scoring import Count
from plyground.players import Player, SearchResult, StopFlag
from plyground.players.bots import Bot
from plyground.players.player import BasePlayer
from plyground.records.game_info import result_of
from plyground.search import Limits, Progress
from plyground.search.limits import Clock

Watch: TypeAlias = Callable[[Position], object]
"""A function that is shown the game before each move, on the thread that plays it."""


class Termination(StrEnum):
    """The way in which a game ended, by the letter that a record gives it."""

    NORMAL = ""
    RESIGNATION = "R"
    FORFEIT = "F"
    TIME = "T"


class Effort(NamedTuple):
    """What a player has spent on its moves."""

    moves: int = 0
    nodes: int = 0
    seconds: float = 0

    def plus(self, other: "Effort") -> "Effort":
        return Effort(
            self.moves + other.moves, self.nodes + other.nodes, self.seconds + other.seconds
        )


@dataclass(frozen=True)
class Result:
    """How a game ended."""

    winner: Side | None
    termination: Termination = Termination.NORMAL
    margin: float | None = None
    count: Count | None = None
    """The count that the players accepted, in a game that has one."""
    fault: str = ""
    """Why the loser forfeited, if it did."""
    efforts: Mapping[Side, Effort] = field(default_factory=dict, compare=False)
    """Each side's, in a game that `play_game` has played."""

    @property
    def text(self) -> str:
        """As a record writes it, such as `B+3.5` or `W+R`."""
        return result_of(self.winner, self.margin) + self.termination


def loss(loser: Side | None, termination: Termination, fault: str = "") -> Result:
    assert loser is not None
    return Result(loser.other, termination, fault=fault)


def final_result(position: Position, count: Count | None = None) -> Result:
    """The result when no move is left: by the accepted `count`, or else by the game's own."""
    outcome = count.outcome if count else position.outcome()
    assert outcome is not None
    return Result(outcome.winner, margin=outcome.margin, count=count)


def take_turn(
    player: Player,
    position: Position,
    stop: StopFlag,
    progress: Progress | None = None,
    may_resign: bool = True,
    clock: Clock | None = None,
) -> SearchResult | Result:
    """Asks a machine for its move, even a forced pass. It may resign, forfeit or be late instead.

    On a clock, the answer's `seconds` are those that it is charged.
    """
    started = math.inf

    def lost(termination: Termination, fault: str = "") -> Result:
        spent = {position.to_move or Side.FIRST: Effort(seconds=max(perf_counter() - started, 0))}
        return replace(loss(position.to_move, termination, fault), efforts=spent)

    try:
        if isinstance(player, BasePlayer if clock else Bot):
            player.start(position, stop)
        started = perf_counter()
        if clock is None:
            answer = player.think(position, stop=stop, progress=progress)
        else:
            limits = Limits(clock=clock)
            answer = player.think(position, stop=stop, progress=progress, limits=limits)
            answer = replace(answer, seconds=perf_counter() - started)
    except ForfeitError as error:
        is_late = clock and perf_counter() - started >= clock.until_flag
        return lost(Termination.TIME) if is_late else lost(Termination.FORFEIT, str(error))
    if clock and answer.seconds > clock.until_flag:
        return lost(Termination.TIME)
    if answer.resign and may_resign:
        return loss(position.to_move, Termination.RESIGNATION)
    return answer


def play_game(
    position: Position,
    players: Mapping[Side, Player],
    stop: StopFlag,
    watch: Watch | None = None,
    clock: Clock | None = None,
) -> Result:
    """Plays `position` to the end of the game. Raises CancelledError once `stop` is set."""
    clocks: dict[Side, Clock | None] = dict.fromkeys(Side, clock)
    efforts = dict.fromkeys(Side, Effort())
    while (side := position.to_move) is not None:
        if watch is not None:
            watch(position)
        turn = take_turn(players[side], position, stop, clock=(own := clocks[side]))
        if stop.is_set():
            raise CancelledError
        if isinstance(turn, Result):
            efforts[side] = efforts[side].plus(turn.efforts.get(side, Effort()))
            return replace(turn, efforts=efforts)
        efforts[side] = efforts[side].plus(Effort(1, turn.nodes, turn.seconds))
        clocks[side] = own and own.after_move(turn.seconds)
        position.play(turn.move)
    return replace(final_result(position), efforts=efforts)
