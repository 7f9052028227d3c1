"""Has the solver check a search's move, once the end of the game is in reach."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any

from plyground import search
from plyground.games import Position
from plyground.search import Candidate, Progress, SearchResult, Solution, StopFlag

NODES_A_SECOND = 20e6
NODES_A_SIMULATION = 50
"""As many as take the same time, so that a weak player stays weak."""
OPTIMISM = 8
"""Who wins is much easier to prove than the worst case, and often lopsided."""
SEARCH_SHARE = 0.4
"""Of the time. It must give a good move all the same, as the proof may not come."""


@dataclass(frozen=True)
class Proving:
    """Takes and gives what `run` does. A lost game is left to it, as it resists the longest."""

    run: Callable[..., SearchResult]
    threads: int
    nodes: int | None = None
    """For the solver, in place of what the search's own limits would allow."""

    def __call__(
        self,
        position: Position,
        *,
        time: float | None,
        stop: StopFlag | None,
        progress: Progress | None,
        moves: Sequence[int] | None = None,
        **limit: Any,
    ) -> SearchResult:
        started = perf_counter()
        nodes = limit["sims"] * NODES_A_SIMULATION if limit.get("sims") else self.nodes
        depth = None if self.nodes else limit.get("depth")
        is_in_reach = _is_in_reach(position, time, nodes, depth)
        share = time * SEARCH_SHARE if time and is_in_reach else time
        found = self.run(position, time=share, moves=moves, stop=stop, progress=progress, **limit)
        is_settled = abs(found.value) == 1 and found.depth is not None and position.top_score == 1
        left = time and time - (perf_counter() - started)
        if not is_in_reach or is_settled or (left is not None and left <= 0):
            return found

        def so_far(solution: Solution) -> SearchResult:
            return replace(_amended(found, solution), seconds=perf_counter() - started)

        return so_far(
            search.solve(
                position,
                result_first=True,
                nodes=nodes,
                time=left,
                threads=self.threads,
                moves=[
                    *(each.move for each in found.candidates),
                    *(moves or position.legal_moves()),
                ],
                stop=stop,
                progress=progress and (lambda solution: progress(so_far(solution))),
            )
        )


def _is_in_reach(
    position: Position, time: float | None, nodes: int | None, depth: int | None
) -> bool:
    left = position.moves_left()
    if left is None or (depth is not None and left > depth):
        return False
    most = min(nodes or math.inf, (time or math.inf) * NODES_A_SECOND)
    return bool(position.proof_growth**left <= most * OPTIMISM)


def _amended(found: SearchResult, solution: Solution) -> SearchResult:
    """Takes the proven move if it is sure of a draw at least, or of the smallest loss."""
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
