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
        if not _is_in_reach(position, time, nodes, None if self.fixed_nodes else limits.depth):
            return self.search(position, limits, **options)
        share = limits.with_time(time * SEARCH_SHARE) if time else limits
        found = self.search(position, share, **options)
        is_proven = abs(found.value) == 1 and found.depth is not None
        is_late = time is not None and perf_counter() >= started + time
        if is_late or (is_proven and knowledge_of(position).max_score == 1):
            return found

        def so_far(solution: Solution) -> SearchResult:
            return replace(_amended(found, solution), seconds=perf_counter() - started)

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


def _is_in_reach(
    position: Position, time: float | None, nodes: int | None, depth: int | None
) -> bool:
    left = moves_left(position)
    if left is None or (depth is not None and left > depth):
        return False
    budget = min(nodes or math.inf, (time or math.inf) * NODES_PER_SECOND)
    return bool(knowledge_of(position).proof_growth ** left <= budget * OPTIMISM)


def _amended(found: SearchResult, solution: Solution) -> SearchResult:
    """The result, with the solver's move if that proves at least a draw or the smallest loss."""
    if found.depth is not None:
        found = replace(found, nodes=found.nodes + solution.nodes)
    is_better = solution.low >= 0 or solution.is_complete
    move = solution.best[0] if solution.best and is_better else found.move
    if solution.result is None and solution.low < 0:
        return found
    known = next((each for each in found.candidates if each.move == move), Candidate(move, 0, 0))
    value = max(known.value, 0) if solution.result is None else solution.result
    best = replace(known, value=float(value), exact=True, score=None)
    others = (
        replace(each, value=min(each.value, best.value), score=None)
        for each in found.candidates
        if each.move != move
    )
    return replace(found, move=move, value=best.value, candidates=(best, *others))
