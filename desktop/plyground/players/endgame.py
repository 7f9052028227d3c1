"""Lets the solver check a search's move, once the end of the game is in reach."""

import itertools
import math
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Unpack

from plyground.games import Evaluator, Position
from plyground.games.knowledge import knowledge_of, moves_left
from plyground.search import Candidate, Limits, Search, SearchOptions, SearchResult, Solution, solve
from plyground.search.alphabeta.deepening import value_of
from plyground.search.result import Estimate

NODES_PER_SECOND = 20e6
NODES_PER_SIMULATION = 50
"""The solver's nodes that take as long as one simulation, so that a weak player stays weak."""
OPTIMISM = 8
"""How much easier it is to prove who wins than the solver's worst case suggests."""
SEARCH_SHARE = 0.4
"""The search's share of the time. It must give a good move, as the proof may not come."""
ESTIMATE_SPEEDUP = 8
"""How much sooner than a proof the solver's first estimate comes, at least."""
EARLY_CONFIDENCES = (0.8, 0.95)
ORDERING_DEPTH = 10
REPORT_SECONDS = 0.1


@dataclass(frozen=True)
class WithSolver:
    """A search followed by the solver. A lost game is left to the search, which resists longest."""

    search: Search
    threads: int = 1
    solver_nodes: int = 1
    """The solver's nodes for each that the limits allow the search."""
    fixed_nodes: int | None = None
    """The solver's nodes whatever the search's depth and nodes, if given."""

    def __call__(
        self, position: Position, limits: Limits, /, **options: Unpack[SearchOptions]
    ) -> SearchResult:
        started, time = perf_counter(), limits.time
        nodes = self.fixed_nodes or (limits.nodes and limits.nodes * self.solver_nodes)
        evaluator, every_move = options.get("evaluator"), options.get("full_window")
        estimates = bool(every_move and evaluator and evaluator.has_spreads)
        reach = time and time * (ESTIMATE_SPEEDUP if estimates else 1)
        if not is_in_reach(position, reach, nodes, None if self.fixed_nodes else limits.depth):
            return self.search(position, limits, **options)
        if every_move:
            confidences = (*EARLY_CONFIDENCES, 1) if estimates else (1,)
            return self._prove_each(position, limits, nodes, confidences, options)
        share = limits.with_time(time * SEARCH_SHARE) if time else limits
        found = self.search(position, share, **options)
        is_proven = abs(found.value) == 1 and found.depth is not None
        is_late = time is not None and perf_counter() >= started + time
        has_margin = knowledge_of(position).max_score > 1
        if is_late or (is_proven and not has_margin):
            return found

        def so_far(solution: Solution) -> SearchResult:
            result = _amended(found, solution, has_margin, evaluator)
            return replace(result, seconds=perf_counter() - started)

        progress, moves = options.get("progress"), options.get("moves") or position.legal_moves()
        solution = solve(
            position,
            Limits(nodes=nodes, time=time).since(started),
            result_first=True,
            threads=self.threads,
            evaluator=options.get("evaluator"),
            moves=[*(each.move for each in found.candidates), *moves],
            stop=options.get("stop"),
            progress=progress and (lambda solution: progress(so_far(solution))),
        )
        return so_far(solution)

    def _prove_each(
        self,
        position: Position,
        limits: Limits,
        nodes: int | None,
        confidences: tuple[float, ...],
        options: SearchOptions,
    ) -> SearchResult:
        """A short search, which orders the moves, then estimates, and then proofs, in time."""
        started, has_margin = perf_counter(), knowledge_of(position).max_score > 1
        short = limits.with_time(SEARCH_SHARE * limits.time) if limits.time else limits
        if has_margin:  # In other games only the search can find how soon the end comes.
            short = short.within(Limits(ORDERING_DEPTH))
        found, progress = self.search(position, short, **options), options.get("progress")
        known, reported = {each.move: each for each in found.candidates}, perf_counter()
        moves, proven = dict.fromkeys([*known, *(options.get("moves") or ())]), set[int]()
        for confidence, move in itertools.product(confidences, moves):
            estimate = known.get(move, Candidate(move, 0, 0))
            if move in proven or (estimate.is_proven and not has_margin):
                continue
            solution = solve(
                position,
                Limits(nodes=nodes, time=limits.time).since(started),
                threads=self.threads,
                evaluator=options.get("evaluator"),
                moves=[move],
                confidence=confidence,
                stop=options.get("stop"),
            )
            if solution.is_complete:
                known[move] = _proven(estimate, solution, has_margin)
                proven.add(move)
            elif solution.estimate and confidence < 1:
                known[move] = _estimated(estimate, solution.estimate, options.get("evaluator"))
            else:
                break
            more = solution.nodes if found.depth is not None else 0
            found = replace(found, nodes=found.nodes + more).with_candidates(known.values())
            if progress and perf_counter() > reported + REPORT_SECONDS:
                reported = perf_counter()
                progress(replace(found, seconds=reported - started))
        return replace(found, seconds=perf_counter() - started)


def is_in_reach(
    position: Position, time: float | None, nodes: int | None, depth: int | None
) -> bool:
    """Whether the solver is likely to find who wins within these limits."""
    left = moves_left(position)
    if left is None or (depth is not None and left > depth):
        return False
    budget = min(nodes or math.inf, (time or math.inf) * NODES_PER_SECOND)
    return bool(knowledge_of(position).proof_growth ** left <= budget * OPTIMISM)


def _proven(estimate: Candidate, solution: Solution, has_margin: bool) -> Candidate:
    """A candidate with what the solver has proven. If that is unsure, it is at least a draw."""
    value = max(estimate.value, 0) if solution.result is None else solution.result
    lead = float(min(max(estimate.lead or 0, solution.low), solution.high)) if has_margin else None
    plies = None if has_margin or value != estimate.value else estimate.plies
    known = replace(estimate, value=float(value), exact=True, score=None, lead=lead, plies=plies)
    return replace(known, is_proven=solution.is_complete, confidence=None)


def _estimated(candidate: Candidate, estimate: Estimate, evaluator: Evaluator | None) -> Candidate:
    assert evaluator is not None
    value = value_of(estimate.score * evaluator.unit, evaluator.scale)
    known = replace(candidate, value=value, exact=True, score=None, lead=float(estimate.score))
    return replace(known, is_proven=False, plies=None, confidence=estimate.confidence)


def _amended(
    found: SearchResult, solution: Solution, has_margin: bool, evaluator: Evaluator | None
) -> SearchResult:
    """The result, with the solver's move if that proves at least a draw or the smallest loss.

    While nothing is proven, its estimate is still better than a search that stopped short.
    """
    if found.depth is not None:
        found = replace(found, nodes=found.nodes + solution.nodes, solver_nodes=solution.nodes)
    move = solution.best[0] if solution.best else found.move
    if solution.low < 0 and not solution.is_complete:
        move = solution.estimate.move if solution.estimate else found.move
    known = next((each for each in found.candidates if each.move == move), Candidate(move, 0, 0))
    if solution.estimate and solution.estimate.move == move:
        known = _estimated(known, solution.estimate, evaluator)
    if solution.result is not None or solution.low >= 0:
        best = _proven(known, solution, has_margin)
    elif solution.estimate and abs(found.value) < 1:
        best = known
    else:
        return found
    others = (_no_better(each, best) for each in found.candidates if each.move != move)
    return replace(found, move=move, value=best.value, candidates=(best, *others))


def _no_better(other: Candidate, best: Candidate) -> Candidate:
    lead = None if other.lead is None or best.lead is None else min(other.lead, best.lead)
    return replace(other, value=min(other.value, best.value), score=None, lead=lead)
