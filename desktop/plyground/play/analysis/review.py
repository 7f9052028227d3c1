"""Goes through a game: how its chances moved, and which moves cost the most."""

import itertools
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from typing import NamedTuple

from plyground.games import Position, Side
from plyground.play.analysis.analyzer import analyst
from plyground.players import Player, StopFlag
from plyground.records import steps
from plyground.records.errors import RecordError
from plyground.records.record import Record
from plyground.records.tree import Tree

MOST_MOVES = 1000
FIRST_PASS = 9
"""Seconds for all the positions, as far as the next two allow."""
LEAST_SECONDS, MOST_SECONDS = 0.04, 0.15
SECOND_LOOK = 0.35
"""Seconds for each of the two positions around a suspect move."""
SUSPECTS = 4
"""For each side."""
WORST = 3
SLIGHT = 0.02
"""A loss in the chance of winning that the search's own noise can make."""


class Mistake(NamedTuple):
    ply: int
    """How many moves came before it."""
    side: Side
    move: int
    better: tuple[int, ...]
    """A move, and the line that is expected after it."""
    before: float
    after: float
    """The mover's value with the better move, and with this one."""

    @property
    def loss(self) -> float:
        """In the chance of winning, from 0 to 1."""
        return (self.before - self.after) / 2


class _Look(NamedTuple):
    value: float
    """For the first side."""
    line: tuple[int, ...]


@dataclass
class Review:
    """Another thread may read it while `run` fills it in."""

    positions: list[Position]
    """Before each move, and after the last."""
    moves: list[tuple[int, Side]]
    winner: Side | None = None
    """As recorded. Its players may have counted otherwise than we would."""
    values: list[float] = field(default_factory=list)
    """Of the positions so far, for the first side."""
    mistakes: list[Mistake] = field(default_factory=list)
    done: float = 0

    def worst(self, side: Side | None = None) -> list[Mistake]:
        own = (each for each in list(self.mistakes) if side in (None, each.side))
        return sorted(own, key=lambda each: -each.loss)[:WORST]

    def run(
        self, stop: StopFlag, report: Callable[[], object], player: Player | None = None
    ) -> None:
        """A quick look at every position, and then a longer one at the moves that seem worst."""
        start, count = self.positions[0], len(self.positions)
        seconds = max(LEAST_SECONDS, min(FIRST_PASS / count, MOST_SECONDS))
        first_share = count * seconds / (count * seconds + 4 * SUSPECTS * SECOND_LOOK)
        quick, looks = player or analyst(start, seconds), []
        for position in self.positions:
            looks.append(_look(quick, position, stop, self.winner))
            self.values.append(looks[-1].value)
            self.done = first_share * len(looks) / count
            report()
        found = filter(
            None, (self._mistake(ply, *looks[ply : ply + 2]) for ply in range(count - 1))
        )
        ranked = sorted(found, key=lambda each: -each.loss)
        suspects = [
            each for side in Side for each in [m for m in ranked if m.side is side][:SUSPECTS]
        ]
        slow = player or analyst(start, SECOND_LOOK)
        for number, suspect in enumerate(suspects, start=1):
            ply = suspect.ply
            before, after = (
                _look(slow, each, stop, self.winner) for each in self.positions[ply : ply + 2]
            )
            self.values[ply : ply + 2] = before.value, after.value
            self.mistakes += filter(None, [self._mistake(ply, before, after)])
            self.done = first_share + (1 - first_share) * number / (len(suspects) + 1)
            report()
        self.done = 1

    def _mistake(self, ply: int, before: _Look, after: _Look) -> Mistake | None:
        (move, side), position = self.moves[ply], self.positions[ply]
        if position.to_move is not side or before.line[0] == move:
            return None
        found = Mistake(
            ply, side, move, before.line, side.sign * before.value, side.sign * after.value
        )
        return found if found.loss >= SLIGHT else None


def review_of(record: Record) -> Review:
    """Of its main line, and not yet run."""
    tree = Tree(record)
    line = tree.main_line()
    played = [(index, node.move) for index, node in enumerate(line) if node.move is not None]
    if not 1 <= len(played) <= MOST_MOVES:
        raise RecordError("a review needs a game of 1 to {most} moves", most=MOST_MOVES)
    ends = [*(index for index, _move in played), len(line)]
    positions = [tree.scene(line[: ends[0]]).position]
    moves = [(steps.move_of(m, positions[0].pass_move), steps.side_of(m)) for _, m in played]
    for (move, side), (start, end) in zip(moves, itertools.pairwise(ends), strict=True):
        position = positions[-1].copy()
        is_plain = sum(len(node.steps) for node in line[start:end]) == 1
        if is_plain and position.to_move is side and position.why_illegal(move) is None:
            position.play(move)
        else:  # The record has done something that the rules would not.
            position = tree.scene(line[:end]).position
        positions.append(position)
    return Review(positions, moves, record.info.winner)


def _look(player: Player, position: Position, stop: StopFlag, winner: Side | None) -> _Look:
    if (side := position.to_move) is None:
        winner = winner or (outcome.winner if (outcome := position.outcome()) else None)
        return _Look(winner.sign if winner else 0, ())
    result = player.think(position, stop=stop)
    if stop.is_set():
        raise CancelledError
    replies = result.candidates[0].line if result.candidates else ()
    return _Look(side.sign * result.value, (result.move, *replies))
