"""A quick verdict on one move, and a hint in steps."""

from typing import NamedTuple

from plyground.errors import Note
from plyground.games import Position
from plyground.games.coaching import Reason, after
from plyground.games.levels import MAX_LEVELS
from plyground.play.analysis import reasons
from plyground.play.analysis.analyzer import analyst_for
from plyground.play.analysis.evaluation import searched, solved, steadied
from plyground.play.analysis.grades import Evaluation, GradedMove, grade_move
from plyground.players import StopFlag
from plyground.search import Limits

SECONDS, SECOND_LOOK_SECONDS, HINT_SECONDS = 0.1, 0.06, 0.5
SOLVER_SECONDS = 0.003
SEVERITIES = (3, 1.6)
"""The severities that stop the game at the first level and at the last."""
DEEP_LEVEL = 8
"""From this level on, a win that is thrown away counts however far off the end is."""


class Criticism(NamedTuple):
    """What is wrong with a move."""

    position: Position
    """The position before it."""
    move: GradedMove
    reason: Reason | None

    @property
    def line(self) -> tuple[int, ...]:
        """The moves that show it: as a rule, the move and the replies that punish it."""
        shown = self.reason.line if self.reason else ()
        return shown or reasons.played_line(self.move, self.position).moves


class Hint(NamedTuple):
    area: frozenset[int]
    reason: Note
    move: int


class Adviser:
    """It keeps its search from move to move, so only one thread may use it at a time."""

    def __init__(self, start: Position) -> None:
        self._player = analyst_for(start)
        self._player.prepare(start)

    def evaluate(self, position: Position, seconds: float, stop: StopFlag) -> Evaluation:
        exact = solved(position, stop, SOLVER_SECONDS)
        return exact or steadied(
            searched(self._player, position, Limits(time=seconds), stop), position
        )

    def grade(self, position: Position, move: int, least: float, stop: StopFlag) -> GradedMove:
        """A move's grade. One that seems as severe as `least` is compared with the best again."""
        before = self.evaluate(position, SECONDS, stop)
        played = (
            before
            if before.line[0] == move
            else self.evaluate(after(position, move), SECONDS, stop)
        )
        graded = grade_move(len(position.moves), position, move, before, played)
        if graded.severity < least or before.is_proven:
            return graded
        better = self.evaluate(after(position, before.line[0]), SECOND_LOOK_SECONDS, stop)
        again = before._replace(value=better.value, lead=better.lead)
        return min(
            graded, grade_move(graded.ply, position, move, again, played), key=lambda m: m.severity
        )

    def criticize(
        self, position: Position, move: int, level: int, stop: StopFlag
    ) -> Criticism | None:
        """What is wrong with a move, if that is enough to stop a player of that level."""
        share = (level - 1) / (MAX_LEVELS - 1)
        least = SEVERITIES[0] + share * (SEVERITIES[1] - SEVERITIES[0])
        graded = self.grade(position, move, least, stop)
        if graded.severity < least or not _is_in_sight(graded, level):
            return None
        return Criticism(position, graded, reasons.why_bad(graded, position, stop))

    def hint(self, position: Position, stop: StopFlag) -> Hint:
        line = reasons.best_line(self.evaluate(position, HINT_SECONDS, stop), position)
        reason, move = position.game.tutor.why_good(position, line, stop), line.moves[0]
        note = reason.note if reason else Note("the best move is in this area")
        if move == position.pass_move:
            note = Note("nothing is left to gain")
        return Hint(area_around(position, move), note, move)


def _is_in_sight(move: GradedMove, level: int) -> bool:
    """Whether a player of that level could have seen a result that was only proven."""
    if move.lost is not None or level >= DEEP_LEVEL:
        return True
    plies = [each.plies for each in (move.before, move.after) if each.plies]
    is_proven = move.before.is_proven and move.after.is_proven
    return not is_proven or any(each <= 2 * level + 5 for each in plies)


def area_around(board: Position, move: int) -> frozenset[int]:
    """The half or the third of the rows and the columns that holds a move, or all for a pass."""

    def part(at: int, count: int) -> range:
        length = (count + 1) // 2 if count < 13 else -(-count // 3)
        start = min(at // length * length, count - length)
        return range(start, start + length)

    if move == board.pass_move:
        return frozenset(range(move))
    row, col = divmod(move, board.cols)
    return frozenset(
        r * board.cols + c for r in part(row, board.rows) for c in part(col, board.cols)
    )
