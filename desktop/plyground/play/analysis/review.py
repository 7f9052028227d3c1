"""The review of a game: how its chances moved, and which moves cost the most."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import NamedTuple

from plyground.errors import RecordError
from plyground.games import Position, Side
from plyground.play.analysis.analyzer import analysis_player
from plyground.players import Player, StopFlag
from plyground.records.tree import GameTree

MAX_MOVES = 1000
FIRST_PASS_SECONDS = 9
"""For all the positions together, as far as the next two allow."""
MIN_SECONDS, MAX_SECONDS = 0.04, 0.15
SECOND_PASS_SECONDS = 0.35
"""For each of the two positions around a move that seems a mistake."""
SECOND_PASS_MOVES = 4
"""For each side."""
WORST_MOVES = 3
MIN_LOSS = 0.02
"""A smaller loss in the chance of winning may be the search's own noise."""


class Mistake(NamedTuple):
    """A move that lowered its side's chances."""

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
        """The chance of winning that it lost, from 0 to 1."""
        return (self.before - self.after) / 2


class _Evaluation(NamedTuple):
    """A position's value for the first side, and its best line."""

    value: float
    line: tuple[int, ...]


class Review:
    """The values and mistakes of a tree's main line. Any thread may read it while `run` works."""

    def __init__(self, tree: GameTree) -> None:
        self.tree, line = tree, tree.main_line
        tree.return_to_main_line()
        self.moves = [(n.move, n.side) for n in line if n.move is not None and n.side is not None]
        if not 1 <= len(self.moves) <= MAX_MOVES:
            raise RecordError("a review needs a game of 1 to {most} moves", most=MAX_MOVES)
        self._cursors = [*(i for i, node in enumerate(line[1:]) if node.side), len(line) - 1]
        self.positions = [self.seek(ply).position.copy() for ply in range(len(self._cursors))]
        """Before each move, and after the last."""
        self.values: list[float] = []
        """Of the positions so far, for the first side."""
        self.mistakes: list[Mistake] = []
        self.progress = 0.0

    def seek(self, ply: int) -> GameTree:
        """The tree, with its cursor moved to the position after `ply` moves."""
        self.tree.seek(self._cursors[ply])
        return self.tree

    def worst(self, side: Side | None = None) -> list[Mistake]:
        return _worst(list(self.mistakes), side, WORST_MOVES)

    def run(
        self, stop: StopFlag, report: Callable[[], object], player: Player | None = None
    ) -> None:
        """Searches every position briefly, and then for longer around the moves that seem worst."""
        self.values, self.mistakes, self.progress = [], [], 0
        start, count = self.positions[0], len(self.positions)
        seconds = max(MIN_SECONDS, min(FIRST_PASS_SECONDS / count, MAX_SECONDS))
        second_pass = 4 * SECOND_PASS_MOVES * SECOND_PASS_SECONDS
        first_share = count * seconds / (count * seconds + second_pass)
        quick, found = player or analysis_player(start, seconds), []
        for position in self.positions:
            found.append(self._evaluate(quick, position, stop))
            self.values.append(found[-1].value)
            self.progress = first_share * len(found) / count
            report()
        seeming = [
            m for ply in range(count - 1) if (m := self._mistake(ply, *found[ply : ply + 2]))
        ]
        plies = [each.ply for side in Side for each in _worst(seeming, side, SECOND_PASS_MOVES)]
        slow = player or analysis_player(start, SECOND_PASS_SECONDS)
        for number, ply in enumerate(plies, start=1):
            before, after = (self._evaluate(slow, p, stop) for p in self.positions[ply : ply + 2])
            self.values[ply : ply + 2] = before.value, after.value
            self.mistakes += filter(None, [self._mistake(ply, before, after)])
            self.progress = first_share + (1 - first_share) * number / (len(plies) + 1)
            report()
        self.progress = 1

    def _evaluate(self, player: Player, position: Position, stop: StopFlag) -> _Evaluation:
        if (side := position.to_move) is None:
            # The recorded result comes first: its players may have counted otherwise than we would.
            winner = self.tree.info.winner or ((end := position.outcome()) and end.winner)
            return _Evaluation(winner.sign if winner else 0, ())
        result = player.think(position, stop=stop)
        if stop.is_set():
            raise CancelledError
        replies = result.candidates[0].line if result.candidates else ()
        return _Evaluation(side.sign * result.value, (result.move, *replies))

    def _mistake(self, ply: int, before: _Evaluation, after: _Evaluation) -> Mistake | None:
        move, side = self.moves[ply]
        if self.positions[ply].to_move is not side or before.line[0] == move:
            return None
        values = side.sign * before.value, side.sign * after.value
        found = Mistake(ply, side, move, before.line, *values)
        return found if found.loss >= MIN_LOSS else None


def _worst(mistakes: list[Mistake], side: Side | None, count: int) -> list[Mistake]:
    own = (each for each in mistakes if side in (None, each.side))
    return sorted(own, key=lambda each: -each.loss)[:count]
