"""Evaluates one position for a review or a coach: exactly if that is quick, or else by a search."""

from concurrent.futures import CancelledError

from plyground.games import Position
from plyground.games.knowledge import knowledge_of
from plyground.models.choice import ModelChoice
from plyground.models.loading import network_evaluator
from plyground.play.analysis.grades import Evaluation
from plyground.players import StopFlag
from plyground.players.endgame import is_in_reach
from plyground.players.player import BasePlayer
from plyground.search import Limits, solve

MAX_LINE = 10
SOLVER_SECONDS = 0.03
"""A position is solved if the solver is likely to need less: in Othello, at 18 empty squares."""
NETWORK_SHARE = 0.4
"""The weight in a lead of the network's own guess, whose errors are not those of a short search."""


def searched(player: BasePlayer, position: Position, limits: Limits, stop: StopFlag) -> Evaluation:
    if (side := position.to_move) is None:
        return final(position)
    found, sign = player.analyze(position, limits, stop), side.sign
    if not found.candidates:
        return Evaluation(sign * found.value, None, (found.move,), False, None)
    best = found.candidates[0]
    lead = None if best.lead is None else round(sign * best.lead, 2)
    line = (best.move, *best.line)[:MAX_LINE]
    return Evaluation(round(sign * best.value, 4), lead, line, best.is_proven, best.plies)


def steadied(found: Evaluation, position: Position) -> Evaluation:
    """Our own search's evaluation, with the network's guess at the lead mixed in."""
    side, network = position.to_move, ModelChoice().network(position)
    if side is None or network is None or found.lead is None or found.is_proven:
        return found
    guess = side.sign * network_evaluator(network, position).predict(position).lead
    return found._replace(lead=round(found.lead + NETWORK_SHARE * (guess - found.lead), 2))


def final(position: Position) -> Evaluation:
    outcome = position.outcome()
    assert outcome is not None
    lead = outcome.margin if position.game.grading else None
    return Evaluation(outcome.winner.sign if outcome.winner else 0, lead, (), True, 0)


def solved(
    position: Position, stop: StopFlag, seconds: float = SOLVER_SECONDS
) -> Evaluation | None:
    """The exact margin with its line, in a game that has one and is within the solver's reach."""
    side, board, margins = position.to_move, position.copy(), list[int]()
    has_margin = knowledge_of(position).max_score > 1
    if not (side and has_margin and is_in_reach(position, seconds, None, None)):
        return None
    evaluator = ModelChoice().pattern_evaluator(position)
    while board.to_move and len(margins) < MAX_LINE // 2:
        solution = solve(board, evaluator=evaluator, stop=stop)
        if not solution.is_complete:
            raise CancelledError
        margins.append(solution.low)
        board.play(solution.best[0])
    lead, line = side.sign * margins[0], tuple(board.moves[len(position.moves) :])
    return Evaluation((lead > 0) - (lead < 0), float(lead), line, True, None)
