"""The review of a game: an evaluation of each position, which deepens, and each move's grade."""

import hashlib
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from time import perf_counter
from typing import NamedTuple

from plyground.errors import RecordError
from plyground.games import Position, Side
from plyground.play.analysis.analyzer import analyst_for
from plyground.play.analysis.evaluation import final, searched, solved, steadied
from plyground.play.analysis.grades import Evaluation, GradedMove, Phase, accuracy, grade_move
from plyground.players import StopFlag
from plyground.players.player import BasePlayer
from plyground.records import steps
from plyground.records.formats.sgf.node import Node
from plyground.records.record import DRAW
from plyground.records.tree import GameTree
from plyground.search import Limits

MAX_MOVES = 1000
DOUBTFUL = 0.4
"""The severity from which the last pass looks at a move again."""


class Pass(NamedTuple):
    """The time for one round through a game."""

    seconds_per_cell: float
    """For all its positions together, by the size of the board."""
    most: float
    """For one position."""


PASSES = Pass(0.009, 0.02), Pass(0.05, 0.15), Pass(0.03, 0.6)
LAST_STAGE = len(PASSES) - 1


class Review:
    """The review of a tree's main line. Any thread may read it while `run` works.

    `evaluations` holds what is known already, by `key_of`. It is added to.
    """

    def __init__(self, tree: GameTree, evaluations: dict[str, Evaluation] | None = None) -> None:
        line = tree.main_line
        self.cursors = [index for index, node in enumerate(line) if node.side]
        """Each move's place in the main line."""
        if not 1 <= len(self.cursors) <= MAX_MOVES:
            raise RecordError("a review needs a game of 1 to {most} moves", most=MAX_MOVES)
        self.evaluations = {} if evaluations is None else evaluations
        self._nodes, self._result = [line[index] for index in self.cursors], tree.info.result
        self.positions = _positions(tree, self.cursors)
        """Before each move, and after the last."""
        self._keys = [*map(key_of, self.positions)]
        self._keys[-1] += self._result * (self.positions[-1].to_move is None)
        ends = zip(self.cursors, [*self.cursors[1:], len(line)], strict=True)
        self._can_grade = [
            position.to_move is line[start].side and not _sets_up(line[start:end])
            for position, (start, end) in zip(self.positions, ends, strict=False)
        ]
        self._graded: dict[int, GradedMove] = {}
        self.progress = 0.0

    @property
    def moves(self) -> list[tuple[int, Side]]:
        return [
            (node.move, node.side) for node in self._nodes if node.side and node.move is not None
        ]

    @property
    def is_finished(self) -> bool:
        return not any(self._pending(stage) for stage in range(len(PASSES)))

    def evaluation(self, ply: int) -> Evaluation | None:
        """That of the position after `ply` moves, once there is one."""
        return self.evaluations.get(self._keys[ply])

    def graded_move(self, ply: int) -> GradedMove | None:
        """The move after `ply` others. One out of turn, or before a set-up, gets no grade."""
        before, after, move = self.evaluation(ply), self.evaluation(ply + 1), self._nodes[ply].move
        if not (before and after and before.line and self._can_grade[ply]) or move is None:
            return None
        known = self._graded.get(ply)
        if known is None or known.before is not before or known.after is not after:
            known = self._graded[ply] = grade_move(ply, self.positions[ply], move, before, after)
        return known

    def graded(self) -> list[GradedMove]:
        return [each for each in map(self.graded_move, range(len(self.cursors))) if each]

    def accuracy(self, side: Side, phase: Phase | None = None) -> float | None:
        return accuracy(m for m in self.graded() if m.side is side and phase in (None, m.phase))

    def run(
        self,
        stop: StopFlag,
        report: Callable[[], object] = lambda: None,
        analyst: str = "",
        seed: int | None = None,
        in_one_pass: bool = False,
    ) -> None:
        """Searches every position at a glance, then for longer, and last around the poor moves.

        With `in_one_pass`, each position is searched once, within the analyst's own limits.
        """
        start, shares = self.positions[0], [each.seconds_per_cell for each in PASSES]
        with closing(analyst_for(start, analyst, seed)) as player:
            player.prepare(start)
            for stage in [LAST_STAGE] if in_one_pass else range(len(PASSES)):
                plies = range(len(self.positions)) if in_one_pass else self._pending(stage)
                end = perf_counter() + shares[stage] * start.pass_move
                for done, ply in enumerate(plies):
                    seconds = min((end - perf_counter()) / (len(plies) - done), PASSES[stage].most)
                    limits = player.limits if in_one_pass else Limits().with_time(seconds)
                    found = self._evaluate(player, self.positions[ply], limits, stage, stop)
                    if stage and not analyst:
                        found = steadied(found, self.positions[ply])
                    if stop.is_set():
                        raise CancelledError
                    self.evaluations[self._keys[ply]] = found
                    share = (done + 1) / len(plies)
                    spent = (sum(shares[:stage]) + shares[stage] * share) / sum(shares)
                    self.progress = share if in_one_pass else spent
                    report()
        for key in self._keys:
            self.evaluations[key] = self.evaluations[key]._replace(stage=LAST_STAGE)
        self.progress = 1

    def _pending(self, stage: int) -> list[int]:
        """The positions that a pass has still to search."""
        plies: Sequence[int] = range(len(self.positions))
        if stage == LAST_STAGE:
            doubtful = (each.ply for each in self.graded() if each.severity >= DOUBTFUL)
            plies = sorted({ply + step for ply in doubtful for step in (0, 1)})
        return [ply for ply in plies if not (known := self.evaluation(ply)) or known.stage < stage]

    def _evaluate(
        self, player: BasePlayer, position: Position, limits: Limits, stage: int, stop: StopFlag
    ) -> Evaluation:
        if position.to_move is None:
            return self._ending(position)._replace(stage=LAST_STAGE)
        found = (stage and solved(position, stop)) or searched(player, position, limits, stop)
        is_final = found.is_proven and (found.plies or not found.value or found.lead is not None)
        return found._replace(stage=LAST_STAGE if is_final else stage)

    def _ending(self, position: Position) -> Evaluation:
        """A counted game's recorded result comes first: its players may differ from our count."""
        found = final(position)
        if position.game.scorer and self._result:
            found = found._replace(value={"B": 1, "W": -1, DRAW[0]: 0}[self._result[0]])
            with suppress(ValueError):
                return found._replace(lead=found.value and found.value * float(self._result[2:]))
        return found


def key_of(position: Position) -> str:
    """A name for a position that stays the same in every release."""
    state = position.spec, position.to_move or "", *(position.counts() or ()), *position.moves[-2:]
    text = " ".join(map(str, state)).encode() + position.cells()
    return hashlib.blake2b(text, digest_size=8).hexdigest()


def _positions(tree: GameTree, cursors: list[int]) -> list[Position]:
    """The positions before these nodes of the main line, and at its end."""
    path, found = tree.path, []
    tree.go_to([])
    for cursor in (*cursors, len(tree.main_line)):
        tree.seek(cursor - 1)
        found.append(position := tree.position.copy())
        mover = tree.next_node and tree.next_node.side
        if mover not in (None, position.to_move) and position.legal_moves() == [position.pass_move]:
            position.play(position.pass_move)  # Records leave a forced pass out.
    tree.go_to(path)
    return found


def _sets_up(nodes: list[Node]) -> bool:
    changes = (step for node in nodes for step in node.steps if not steps.says_turn(step))
    return sum(1 for _ in changes) > 1
