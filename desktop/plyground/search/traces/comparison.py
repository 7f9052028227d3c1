"""Measures how many nodes each search needs on one position."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from plyground import search
from plyground.games import Position
from plyground.games.rng import Rng
from plyground.search import Limits, SearchResult, StopFlag
from plyground.search.steps.tree import Event, Searchable
from plyground.search.traces.recording import MAX_NODES, depth_steps
from plyground.search.traces.trace import Method, Settings
from plyground.system.tasks import Checkpoint

TIME_LIMIT = 0.5
"""The seconds after which a search to a fixed depth is abandoned."""
MAX_DEPTH = 16
SIMS = 20_000


class Variant(Enum):
    MINIMAX = auto()
    ALPHABETA = auto()
    REFINED = auto()
    """Alpha-beta with move ordering and a table."""
    MCTS = auto()


class Measurement(NamedTuple):
    variant: Variant
    depth: int
    result: SearchResult


def compare(position: Position, stop: StopFlag) -> Iterator[Measurement]:
    """Runs each search ever deeper, until it takes too long or finds no more nodes."""
    mcts = search.uct(position, Limits(nodes=SIMS, time=TIME_LIMIT), rng=Rng(1), stop=stop)
    yield Measurement(Variant.MCTS, 0, mcts)
    runs: dict[Variant, Callable[..., SearchResult]] = {
        Variant.MINIMAX: search.minimax,
        Variant.ALPHABETA: search.plain_alphabeta,
        Variant.REFINED: lambda *given, **options: search.pvs(*given, rng=Rng(1), **options),
    }
    nodes = dict.fromkeys(runs, 0)
    for depth in range(1, MAX_DEPTH + 1):
        for variant, run in list(runs.items()):
            result = _with_timeout(partial(run, position, Limits(depth), stop=stop), lambda: None)
            if stop.is_set():
                return
            if result is None or result.nodes == nodes[variant]:
                del runs[variant]
            else:
                nodes[variant] = result.nodes
                yield Measurement(variant, depth, result)


def node_counts(start: Searchable, depth: int, checkpoint: Checkpoint) -> list[int | None]:
    """The nodes of minimax, alpha-beta and ordered alpha-beta. None means too many to count."""
    plain = Settings(Method.ALPHABETA, depth)
    ordered = _count(start, replace(plain, is_ordered=True), checkpoint)
    if not isinstance(start, Position):
        minimax = Settings(Method.MINIMAX, depth)
        return [_count(start, minimax, checkpoint), _count(start, plain, checkpoint), ordered]
    searches, limits = (search.minimax, search.plain_alphabeta), Limits(depth)
    results = (_with_timeout(partial(run, start, limits), checkpoint) for run in searches)
    return [*(result.nodes if result else None for result in results), ordered]


def _count(start: Searchable, settings: Settings, checkpoint: Checkpoint) -> int | None:
    count = 0
    for step in depth_steps(start, settings):
        checkpoint()
        if (count := count + (step.event is Event.ENTER)) > MAX_NODES:
            return None
    return count


def _with_timeout(run: Callable[..., SearchResult], checkpoint: Checkpoint) -> SearchResult | None:
    """Runs a search, or returns None if it is too slow.

    The search's own time limit would turn on iterative deepening, which counts other nodes.
    """

    def check(so_far: SearchResult) -> None:
        checkpoint()
        if so_far.seconds > TIME_LIMIT:
            raise TimeoutError

    try:
        return run(progress=check)
    except TimeoutError:
        return None
