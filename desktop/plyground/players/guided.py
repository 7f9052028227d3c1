"""The player whose search a network guides.

The network knows what a move is worth, but not how a game is brought to an end. So once it sees
nothing left to gain, the game's own advice closes the borders, passes and resigns.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from time import perf_counter
from typing import Self

from plyground.games import Position
from plyground.models.network.choice import Networks
from plyground.models.network.evaluator import Prediction
from plyground.players.advised import advised
from plyground.players.player import Timed
from plyground.search import Candidate, Progress, SearchResult, StopFlag
from plyground.search.control import check_can_move

GLANCE = 2
"""Symmetries, for an opinion that only decides whom to ask."""
WORTHWHILE = 3
"""Points between moving and passing. The network's lead is often wrong by one or two."""
SWING = 1
"""In a cell's ownership between the two: it changes hands."""
HOPELESS = -0.9
HARM = 6
"""Points. An advised move that is this much worse than a pass is not played."""
LEAST_SHARE = 0.5
"""Of the time, for the search, however long the network took to load."""


@dataclass(frozen=True)
class Guided:
    networks: Networks
    search: Callable[..., SearchResult]
    time: float | None
    otherwise: Timed
    """Plays where there is no network."""

    def check(self, position: Position) -> None:
        if self.networks.named(position) is None:
            self.otherwise.check(position)

    def with_time(self, seconds: float) -> Self:
        return replace(self, time=seconds, otherwise=self.otherwise.with_time(seconds))

    def think(
        self, position: Position, *, stop: StopFlag | None = None, progress: Progress | None = None
    ) -> SearchResult:
        check_can_move(position)
        started, stop = perf_counter(), stop or StopFlag()
        if (judge := self.networks.judge(position)) is None:
            return self.otherwise.think(position, stop=stop, progress=progress)

        def left() -> float | None:
            return self.time and max(self.time - perf_counter() + started, LEAST_SHARE * self.time)

        run = partial(self.search, judge=judge.rounded.run)
        moving = judge.opinion(position, GLANCE)
        passing = judge.opinion(_after(position, position.pass_move), GLANCE)
        if _is_open(moving, passing):
            run = partial(run, moves=_without_early_pass(position))
            return _freely(run, position, moving, left(), stop, progress)
        result = advised(run, position, left(), stop, progress)
        if judge.opinion(_after(position, result.move), GLANCE).lead > passing.lead + HARM:
            best = Candidate(position.pass_move, -passing.value, 1)
            others = (each for each in result.candidates if each.move != best.move)
            return replace(result, move=best.move, value=best.value, candidates=(best, *others))
        return result


def _freely(
    run: Callable[..., SearchResult],
    position: Position,
    opinion: Prediction,
    time: float | None,
    stop: StopFlag,
    progress: Progress | None,
) -> SearchResult:
    """It resigns only where the network and the game both see no hope."""
    if opinion.value > HOPELESS:
        return run(position, time=time, stop=stop, progress=progress)

    def unconfined(position: Position, moves: object = None, **limits: object) -> SearchResult:
        return run(position, **limits)

    result = advised(unconfined, position, time, stop, progress)
    return replace(result, resign=result.resign and result.value < HOPELESS)


def _after(position: Position, move: int) -> Position:
    after = position.copy()
    after.play(move)
    return after


def _without_early_pass(position: Position) -> list[int]:
    """With only a few moves left, all of them may do harm."""
    moves = position.sensible_moves()
    is_early = len(moves) > position.cols
    return [move for move in moves if not (is_early and move == position.pass_move)]


def _is_open(moving: Prediction, passing: Prediction) -> bool:
    """`passing` is the other side's, so the two add up to what the move is worth."""
    swings = (a + b for a, b in zip(moving.ownership, passing.ownership, strict=True))
    return moving.lead + passing.lead >= WORTHWHILE or max(swings) >= SWING
