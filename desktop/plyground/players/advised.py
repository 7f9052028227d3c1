"""Runs a search within what the game advises: which moves matter, when to pass, when to give up."""

import math
from collections.abc import Callable
from dataclasses import replace
from time import perf_counter

from plyground.games import Position
from plyground.search import Candidate, Progress, SearchResult, StopFlag

LEAST_SECONDS = 0.001
FORCED_SECONDS = 0.05
"""For the only legal move: enough to give it a value, and too short to be waited for."""
ADVICE_SHARE = 0.6
"""The most of a time limit that the game's advice may take from the search."""
RESIGN_VALUE = -0.5
"""A search that rates its position higher has seen something, and overrules the advice."""


def advised(
    run: Callable[..., SearchResult],
    position: Position,
    time: float | None,
    stop: StopFlag,
    progress: Progress | None,
) -> SearchResult:
    """Asks the game first, and gives the search the rest of the time."""
    started = perf_counter()
    deadline = math.inf if time is None else started + ADVICE_SHARE * time
    advice = position.advice(lambda: not stop.is_set() and perf_counter() < deadline)
    if advice is None:
        return run(position, time=time, stop=stop, progress=progress)
    spent = perf_counter() - started
    if advice.value is not None:
        only = Candidate(advice.moves[0], advice.value, advice.playouts)
        return SearchResult(only.move, only.value, only.nodes, spent, candidates=(only,))
    if time is not None:
        time = max(time - spent, LEAST_SECONDS)
        if len(advice.moves) == 1:
            time = min(time, FORCED_SECONDS)

    def in_all(result: SearchResult) -> SearchResult:
        return replace(result, seconds=result.seconds + spent)

    report = progress and (lambda so_far: progress(in_all(so_far)))
    result = run(position, time=time, moves=advice.moves, stop=stop, progress=report)
    return replace(in_all(result), resign=advice.hopeless and result.value < RESIGN_VALUE)
