"""Completes a search's candidates: a value for every legal move, and a lead for a finished line."""

from dataclasses import replace
from time import perf_counter

from plyground.games import Outcome, Position, Side
from plyground.players.player import BasePlayer
from plyground.search import Candidate, Limits, Progress, SearchResult, StopFlag

MIN_VISITS = 8
"""With fewer simulations, the value of a move with no lead is only the luck of its playouts."""


def analyze_every_move(
    player: BasePlayer,
    position: Position,
    limits: Limits,
    stop: StopFlag,
    progress: Progress | None = None,
) -> SearchResult:
    """An analysis in which every legal move is a candidate, with a value of its own.

    A move that the search has passed over, as MCTS does, gets a short one after it.
    """
    started, legal = perf_counter(), position.legal_moves()
    found = player.analyze(position, limits, stop, progress, every_move=True)
    known = {each.move: each for each in found.candidates if _has_own_value(each, found)}
    missing, nodes = [move for move in legal if move not in known], found.nodes
    if not missing or stop.is_set():
        return found
    share = Limits(nodes=max(found.nodes // len(legal), MIN_VISITS))
    for move in missing:
        known[move] = analyze_after(player, position, move, share, stop)
        nodes += known[move].nodes
    # The search's own choice stays first: the short ones are too rough to overrule it.
    first = known.pop(found.move)
    rest = found.with_candidates(known.values()).candidates if known else ()
    seconds = perf_counter() - started
    return replace(
        found, value=first.value, nodes=nodes, seconds=seconds, candidates=(first, *rest)
    )


def analyze_after(
    player: BasePlayer, position: Position, move: int, limits: Limits, stop: StopFlag
) -> Candidate:
    """One move's candidate, from a search of the position after it."""
    side, after = position.to_move, position.copy()
    after.play(move)
    if side and (outcome := after.outcome()):
        return replace(final_candidate(move, side, outcome), plies=1 if outcome.winner else None)
    found = player.analyze(after, limits, stop)
    reply = found.candidates[0]
    return Candidate(
        move,
        -reply.value,
        found.nodes,
        line=(reply.move, *reply.line),
        lead=None if reply.lead is None else -reply.lead,
        is_proven=reply.is_proven,
        plies=reply.plies and reply.plies + 1,
    )


def final_candidate(move: int, side: Side, outcome: Outcome) -> Candidate:
    """The candidate of a move that ends the game so."""
    value = side.sign * outcome.winner.sign if outcome.winner else 0
    lead = None if outcome.margin is None else float(side.sign * outcome.margin)
    return Candidate(move, float(value), 1, lead=lead, is_proven=True)


def with_final_leads(position: Position, result: SearchResult) -> SearchResult:
    """Gives each forced result of alpha-beta the margin at the end of its line.

    That is only an estimate, since the search wants the quickest win and not the largest.
    """
    if position.game.grading is None or not any(each.plies for each in result.candidates):
        return result
    return replace(result, candidates=tuple(_with_lead(position, c) for c in result.candidates))


def _with_lead(position: Position, candidate: Candidate) -> Candidate:
    side, end = position.to_move, position.copy()
    if candidate.plies is None or side is None:
        return candidate
    for move in (candidate.move, *candidate.line):
        if end.why_illegal(move) is None:
            end.play(move)
    if (outcome := end.raw_outcome()) is None or outcome.margin is None:
        return candidate
    return replace(candidate, lead=float(side.sign * outcome.margin), is_proven=False)


def _has_own_value(candidate: Candidate, result: SearchResult) -> bool:
    is_sampled = result.depth is None and not candidate.is_proven and candidate.lead is None
    return candidate.exact and not (is_sampled and candidate.nodes < MIN_VISITS)
