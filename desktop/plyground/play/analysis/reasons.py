"""Asks a game why a move is bad or good, given what a search has found."""

from plyground.games import Position, Side
from plyground.games.coaching import Line, Reason, after, legal_part
from plyground.play.analysis.grades import Evaluation, GradedMove
from plyground.players import StopFlag


def why_bad(move: GradedMove, position: Position, stop: StopFlag) -> Reason | None:
    """The reason why a move in `position` was worse than the best, if one can be checked."""
    if move.move == move.best:
        return None
    better = best_line(move.before, position)
    return position.game.tutor.why_bad(position, played_line(move, position), better, stop)


def best_line(found: Evaluation, position: Position) -> Line:
    side = position.to_move or Side.FIRST
    return Line(legal_part(position, found.line), _result(found, position, side), found.plies)


def played_line(move: GradedMove, position: Position) -> Line:
    """A move with the replies that punish it."""
    replies, plies = move.after.line, move.after.plies
    if after(position, move.move).legal_moves() == [position.pass_move] != list(replies[:1]):
        replies = position.pass_move, *replies
    line = legal_part(position, (move.move, *replies))
    return Line(
        line, _result(move.after, position, move.side), None if plies is None else plies + 1
    )


def _result(found: Evaluation, position: Position, side: Side) -> float | None:
    result = found.lead if position.game.grading else found.value
    return side.sign * result if found.is_proven and result is not None else None
