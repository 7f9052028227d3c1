"""Runs a search within what the game advises: which moves matter, when to pass, when to resign."""

import math
from dataclasses import replace
from time import perf_counter

from plyground.games import Position
from plyground.games.knowledge import knowledge_of
from plyground.search import Candidate, Limits, Progress, Search, SearchResult, StopFlag

FORCED_SECONDS = 0.05
"""The time for a forced move: enough to give it a value, and too short to be waited for."""
ADVICE_SHARE = 0.6
"""The most of a time limit that the game's advice may take from the search."""
RESIGN_VALUE = -0.5
"""The value above which a search has seen something, and overrules the advice to resign."""


def search_with_advice(
    search: Search, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
) -> SearchResult:
    """Asks the game first, and gives the search the rest of the time."""
    started = perf_counter()
    deadline = started + ADVICE_SHARE * (limits.time or math.inf)
    advice = knowledge_of(position).advice(
        position, lambda: not stop.is_set() and perf_counter() < deadline
    )
    if advice is None:
        return search(position, limits, stop=stop, progress=progress)
    spent = perf_counter() - started
    if advice.value is not None:
        only = Candidate(advice.moves[0], advice.value, advice.playouts)
        return SearchResult(only.move, only.value, only.nodes, spent, candidates=(only,))

    def with_total_time(result: SearchResult) -> SearchResult:
        return replace(result, seconds=result.seconds + spent)

    limits = shorten_if_forced(limits.since(started), len(advice.moves))
    report = progress and (lambda so_far: progress(with_total_time(so_far)))
    result = search(position, limits, moves=advice.moves, stop=stop, progress=report)
    return replace(with_total_time(result), resign=advice.hopeless and result.value < RESIGN_VALUE)


def shorten_if_forced(limits: Limits, moves: int) -> Limits:
    """The limits for a choice among that many moves: a forced move gets little time."""
    is_forced = limits.time is not None and moves == 1
    return limits.within(Limits(time=FORCED_SECONDS)) if is_forced else limits
