"""The players that are one search with its limits."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from time import perf_counter

from plyground import search
from plyground.errors import SpecError
from plyground.games import Position
from plyground.games.rng import Rng
from plyground.players.models import Model, model_named
from plyground.players.player import PlayerKind
from plyground.players.proving import Proving
from plyground.search import Candidate, Progress, SearchResult, StopFlag
from plyground.search.control import MAX_THREADS, check_can_move
from plyground.search.deepening import MAX_DEPTH
from plyground.search.rave import Memory
from plyground.search.uct import MAX_C, MAX_SIMS
from plyground.spec import NO_FILE, Choice, File, Number, Spec

DEFAULT_SECONDS = 0.95
"""With no limit given. The rest of the second is for stopping and for giving memory back."""
FORCED_SECONDS = 0.05
"""For the only legal move: enough to give it a value, and too short to be waited for."""
ADVICE_SHARE = 0.6
"""The most of a time limit that the game's advice may take from the search."""
RESIGN_VALUE = -0.5
"""A search that rates its position higher has seen something, and overrules the advice."""

DEPTH = Number("depth", None, 1, MAX_DEPTH)
SIMS = Number("sims", None, 1, MAX_SIMS)
TIME = Number("time", None, 0.001, 24 * 60 * 60, whole=False)
C = Number("c", None, 0, MAX_C, whole=False)
PLAIN = Choice("plain", False, (False, True))
THREADS = Number("threads", 1, 1, MAX_THREADS)
MODEL = File("model")


@dataclass(frozen=True)
class Searcher:
    """Runs `search`, which already has every argument but those of one move."""

    search: Callable[..., SearchResult]
    time: float | None
    takes_advice: bool
    """Whether the game may narrow the choice of moves, end the game, and call it hopeless."""
    model: Callable[[Position], Model | None]
    uses_book: bool

    def think(
        self, position: Position, *, stop: StopFlag | None = None, progress: Progress | None = None
    ) -> SearchResult:
        check_can_move(position)
        started, run, moves = perf_counter(), self.search, position.legal_moves()
        if model := self.model(position):
            if self.uses_book and (known := model.book.choices(position)):
                run, moves = partial(run, moves=known), known
            position = position.with_weights(model.weights, model.spread)
        time = self.time
        if time is not None:
            time = min(time, FORCED_SECONDS) if len(moves) == 1 else time
            time = max(time - (perf_counter() - started), TIME.low)
        if not self.takes_advice:
            return run(position, time=time, stop=stop, progress=progress)
        return _advised(run, position, time, stop or StopFlag(), progress)


def _advised(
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
        time = max(time - spent, TIME.low)
        if len(advice.moves) == 1:
            time = min(time, FORCED_SECONDS)

    def in_all(result: SearchResult) -> SearchResult:
        return replace(result, seconds=result.seconds + spent)

    report = progress and (lambda so_far: progress(in_all(so_far)))
    result = run(position, time=time, moves=advice.moves, stop=stop, progress=report)
    return replace(in_all(result), resign=advice.hopeless and result.value < RESIGN_VALUE)


def _limited(run: Callable[..., SearchResult], spec: Spec, key: str) -> Searcher:
    """Gives a search the spec's limits: `key`, the time, both, or the default time."""
    limit, time = spec.values[key], spec.values["time"]
    if limit is None and time is None:
        time = DEFAULT_SECONDS
    is_plain = spec.values.get("plain")
    model = model_named(spec.values["model"] or (NO_FILE if is_plain else None))
    uses_book = limit is None and not is_plain
    return Searcher(partial(run, **{key: limit}), time, not is_plain, model, uses_book)


def _minimax(spec: Spec, rng: Rng) -> Searcher:
    return _limited(search.minimax, spec, "depth")


def _alphabeta(spec: Spec, rng: Rng) -> Searcher:
    if _is_plain(spec):
        return _limited(search.plain_alphabeta, spec, "depth")
    threads = spec.values["threads"]
    run = partial(search.alphabeta, rng=rng, threads=threads)
    return _limited(Proving(run, threads), spec, "depth")


def _mcts(spec: Spec, rng: Rng) -> Searcher:
    c, threads = spec.values["c"], spec.values["threads"]
    if _is_plain(spec):
        return _limited(partial(search.plain_mcts, rng=rng, c=c), spec, "sims")
    run = partial(search.mcts, rng=rng, c=c, threads=threads, earlier=Memory())
    return _limited(Proving(run, threads), spec, "sims")


def _is_plain(spec: Spec) -> bool:
    if spec.values["plain"] and spec.values["threads"] > 1:
        raise SpecError(f"{spec.name}: the textbook form, plain=true, has only one thread")
    return bool(spec.values["plain"])


MINIMAX = PlayerKind("minimax", (DEPTH, TIME, MODEL), _minimax)
ALPHABETA = PlayerKind("alphabeta", (DEPTH, TIME, PLAIN, THREADS, MODEL), _alphabeta)
MCTS = PlayerKind("mcts", (SIMS, TIME, C, PLAIN, THREADS, MODEL), _mcts)
