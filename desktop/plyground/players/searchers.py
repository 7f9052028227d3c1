"""The players that are one search with its limits."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from time import perf_counter
from typing import Self

from plyground import search
from plyground.errors import SpecError
from plyground.games import Position
from plyground.games.rng import Rng
from plyground.models.model_file import Model, model_named
from plyground.models.network.choice import networks_named
from plyground.players.advised import FORCED_SECONDS, LEAST_SECONDS, advised
from plyground.players.guided import Guided
from plyground.players.player import Player, PlayerKind
from plyground.players.proving import Proving
from plyground.players.ranked import RANKS, Ranked, care_at
from plyground.search import Progress, SearchResult, StopFlag
from plyground.search.control import MAX_THREADS, check_can_move
from plyground.search.deepening import MAX_DEPTH
from plyground.search.tree import Memory
from plyground.search.uct import MAX_C, MAX_SIMS
from plyground.spec import NO_FILE, Choice, File, Number, Spec

DEFAULT_SECONDS = 0.95
"""With no limit given. The rest of the second is for stopping and for giving memory back."""

DEPTH = Number("depth", None, 1, MAX_DEPTH)
SIMS = Number("sims", None, 1, MAX_SIMS)
TIME = Number("time", None, LEAST_SECONDS, 24 * 60 * 60, whole=False)
C = Number("c", None, 0, MAX_C, whole=False)
PLAIN = Choice("plain", False, (False, True))
THREADS = Number("threads", 1, 1, MAX_THREADS)
MODEL = File("model")
RANK = Choice("rank", None, tuple(RANKS))


@dataclass(frozen=True)
class Searcher:
    """Runs `search`, which already has every argument but those of one move."""

    search: Callable[..., SearchResult]
    time: float | None
    takes_advice: bool
    """Whether the game may narrow the choice of moves, end the game, and call it hopeless."""
    model: Callable[[Position], Model | None]
    uses_book: bool

    def check(self, position: Position) -> None:
        self.model(position)

    def with_time(self, seconds: float) -> Self:
        return replace(self, time=seconds)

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
        return advised(run, position, time, stop or StopFlag(), progress)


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


def new_mcts(spec: Spec, rng: Rng) -> Player:
    c, threads, sims, rank = (spec.values[key] for key in ("c", "threads", "sims", "rank"))
    if rank and (spec.values["plain"] or spec.values["model"] == NO_FILE):
        raise SpecError("mcts: rank needs a network, so it cannot go with plain or model=none")
    if _is_plain(spec):
        return _limited(partial(search.plain_mcts, rng=rng, c=c), spec, "sims")
    common = {"rng": rng, "c": c, "threads": threads, "earlier": Memory()}
    playouts = _limited(Proving(partial(search.mcts, **common), threads), spec, "sims")
    networks, run = networks_named(spec.values["model"]), partial(search.puct, **common)
    if rank:
        level = RANKS[rank]
        return Ranked(level, care_at(level), networks, run, rng, sims, spec.values["time"])
    return Guided(networks, partial(run, sims=sims), playouts.time, playouts)


def _is_plain(spec: Spec) -> bool:
    if spec.values["plain"] and spec.values["threads"] > 1:
        raise SpecError(f"{spec.name}: the textbook form, plain=true, has only one thread")
    return bool(spec.values["plain"])


MINIMAX = PlayerKind("minimax", (DEPTH, TIME, MODEL), _minimax, has_opinions=True)
ALPHABETA = PlayerKind(
    "alphabeta", (DEPTH, TIME, PLAIN, THREADS, MODEL), _alphabeta, has_opinions=True
)
MCTS = PlayerKind("mcts", (SIMS, TIME, C, PLAIN, THREADS, MODEL, RANK), new_mcts, has_opinions=True)
