"""Lets the solver check a search's move, once the end of the game is in reach."""

import math
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Unpack

from plyground.games import Position
from plyground.games.knowledge import knowledge_of, moves_left
from plyground.search import Candidate, Limits, Search, SearchOptions, SearchResult, Solution, solve

NODES_PER_SECOND = 20e6
NODES_PER_SIMULATION = 50
"""The solver's nodes that take as long as one simulation, so that a weak player stays weak."""
OPTIMISM = 8
"""How much easier it is to prove who wins than the solver's worst case suggests."""
SEARCH_SHARE = 0.4
"""The search's share of the time. It must give a good move, as the proof may not come."""
ORDERING_DEPTH = 8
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
        if not is_in_reach(position, time, nodes, None if self.fixed_nodes else limits.depth):
            return self.search(position, limits, **options)
        if options.get("full_window"):
            return self._prove_each(position, limits, nodes, options)
        share = limits.with_time(time * SEARCH_SHARE) if time else limits
        found = self.search(position, share, **options)
        is_proven = abs(found.value) == 1 and found.depth is not None
        is_late = time is not None and perf_counter() >= started + time
        has_margin = knowledge_of(position).max_score > 1
        if is_late or (is_proven and not has_margin):
            return found

        def so_far(solution: Solution) -> SearchResult:
            return replace(_amended(found, solution, has_margin), seconds=perf_counter() - started)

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
        self, position: Position, limits: Limits, nodes: int | None, options: SearchOptions
    ) -> SearchResult:
        """A short search, which orders the moves, and then as many proofs as the time allows."""
        started, has_margin = perf_counter(), knowledge_of(position).max_score > 1
        short = limits.with_time(SEARCH_SHARE * limits.time) if limits.time else limits
        if has_margin:  # In other games only the search can find how soon the end comes.
            short = short.within(Limits(ORDERING_DEPTH))
        found, progress = self.search(position, short, **options), options.get("progress")
        known, reported = {each.move: each for each in found.candidates}, perf_counter()
        for move in dict.fromkeys([*known, *(options.get("moves") or ())]):
            estimate = known.get(move, Candidate(move, 0, 0))
            if estimate.is_proven and not has_margin:
                continue
            solution = solve(
                position,
                Limits(nodes=nodes, time=limits.time).since(started),
                threads=self.threads,
                evaluator=options.get("evaluator"),
                moves=[move],
                stop=options.get("stop"),
            )
            if not solution.is_complete:
                break
            known[move] = _proven(estimate, solution, has_margin)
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
    return replace(known, is_proven=solution.is_complete)


def _amended(found: SearchResult, solution: Solution, has_margin: bool) -> SearchResult:
    """The result, with the solver's move if that proves at least a draw or the smallest loss."""
    if found.depth is not None:
        found = replace(found, nodes=found.nodes + solution.nodes, solver_nodes=solution.nodes)
    is_better = solution.low >= 0 or solution.is_complete
    move = solution.best[0] if solution.best and is_better else found.move
    if solution.result is None and solution.low < 0:
        return found
    known = next((each for each in found.candidates if each.move == move), Candidate(move, 0, 0))
    best = _proven(known, solution, has_margin)
    others = (_no_better(each, best) for each in found.candidates if each.move != move)
    return replace(found, move=move, value=best.value, candidates=(best, *others))


def _no_better(other: Candidate, best: Candidate) -> Candidate:
    lead = None if other.lead is None or best.lead is None else min(other.lead, best.lead)
    return replace(other, value=min(other.value, best.value), score=None, lead=lead)
