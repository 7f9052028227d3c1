"""The players that are one search: minimax, alpha-beta and MCTS."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from time import perf_counter

from plyground import search
from plyground.errors import SpecError
from plyground.games import Evaluator, Position
from plyground.games.ranks import RANKS
from plyground.games.rng import Rng
from plyground.models.choice import ModelChoice, evaluator_of
from plyground.players.advice import search_with_advice, shorten_if_forced
from plyground.players.endgame import NODES_PER_SIMULATION, WithSolver
from plyground.players.every_move import with_final_leads
from plyground.players.network import NetworkSearch
from plyground.players.player import BasePlayer, PlayerKind
from plyground.players.rank import RankPlayer
from plyground.search import Limits, Progress, Search, SearchResult, StopFlag
from plyground.search.alphabeta.deepening import MAX_DEPTH
from plyground.search.alphabeta.tt import TableCache
from plyground.search.control import MAX_THREADS
from plyground.search.limits import MIN_SECONDS
from plyground.search.mcts.tree import TreeCache
from plyground.search.mcts.uct import MAX_C, MAX_SIMS
from plyground.spec import NO_FILE, Choice, File, Number, Spec

DEFAULT_SECONDS = 0.95
"""The time for a move with no limit given. The rest of a second is for stopping and freeing."""

DEPTH = Number("depth", None, 1, MAX_DEPTH)
SIMS = Number("sims", None, 1, MAX_SIMS)
TIME = Number("time", None, MIN_SECONDS, 24 * 60 * 60, whole=False)
C = Number("c", None, 0, MAX_C, whole=False)
PLAIN = Choice("plain", False, (False, True))
THREADS = Number("threads", 1, 1, MAX_THREADS)
MODEL = File("model")
EVAL, PLAYOUT = File("eval"), File("playout")
RANK = Choice("rank", None, tuple(RANKS))


@dataclass
class SearchPlayer(BasePlayer):
    """A search with its spec's limits and model."""

    search: Search
    limits: Limits = field()
    models: ModelChoice
    is_plain: bool
    """Whether it is the textbook form, which uses no book and takes no advice from the game."""
    has_depth: bool
    network_search: NetworkSearch | None = None
    """The search that takes the place of `search` on a board that has a network."""
    own_evaluator: Callable[[Position], Evaluator] | None = None
    """Makes the evaluator of a user's function, which takes the place of any model."""
    may_stretch = True

    def __post_init__(self) -> None:
        self.cleans_up = not self.is_plain

    def use(self, evaluator: Callable[[Position], Evaluator]) -> None:
        self.own_evaluator, self.models, self.network_search = evaluator, ModelChoice(NO_FILE), None

    def check(self, position: Position) -> None:
        if self.network_search and self.models.is_network_file:
            self.models.network(position)
        else:
            self.models.patterns(position)

    def prepare(self, position: Position) -> None:
        if self.network_search and (network := self.models.network(position)):
            self.network_search.evaluators(network, position)

    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        started, run, limits = perf_counter(), self.search, self._bounded(limits)
        is_timed_only = not (limits.depth or limits.nodes)
        if self.network_search and (network := self.models.network(position)):
            return self.network_search.run(network, position, limits, started, stop, progress)
        book: list[int] = []
        if model := self.models.patterns(position):
            book = model.book.choices(position) if is_timed_only and not self.is_plain else []
            evaluator = evaluator_of(model, position)
            run = partial(run, evaluator=evaluator, moves=book or None)
        if self.own_evaluator:
            run = partial(run, evaluator=self.own_evaluator(position))
        if limits.time is not None:
            limits = shorten_if_forced(limits, len(book or position.legal_moves())).since(started)
        if self.is_plain:
            return with_final_leads(position, run(position, limits, stop=stop, progress=progress))
        return with_final_leads(position, search_with_advice(run, position, limits, stop, progress))

    def analyze(
        self,
        position: Position,
        limits: Limits,
        stop: StopFlag,
        progress: Progress | None = None,
        every_move: bool = False,
    ) -> SearchResult:
        limits = self._bounded(limits)
        if self.network_search and (network := self.models.network(position)):
            return self.network_search.analyze(network, position, limits, stop, progress)
        result = self.search(
            position,
            limits,
            evaluator=(self.own_evaluator or self.models.pattern_evaluator)(position),
            moves=position.legal_moves() if every_move else None,
            full_window=every_move,
            stop=stop,
            progress=progress and (lambda so_far: progress(with_final_leads(position, so_far))),
        )
        return with_final_leads(position, result)

    def _bounded(self, limits: Limits) -> Limits:
        """The limits that this search heeds, or else the default time."""
        if limits.depth and not self.has_depth:
            limits = replace(limits, depth=None)
        is_endless = not (limits.depth or limits.nodes or limits.time)
        return limits.with_time(DEFAULT_SECONDS) if is_endless else limits


def limits_of(spec: Spec) -> Limits:
    return Limits(spec.values.get("depth"), spec.values.get("sims"), spec.values["time"])


def _player(run: Search, spec: Spec, network_search: NetworkSearch | None = None) -> SearchPlayer:
    values, is_plain = spec.values, bool(spec.values.get("plain"))
    if is_plain and values["threads"] > 1:
        raise SpecError(f"{spec.name}: the textbook form, plain=true, has only one thread")
    model = values["model"] or (NO_FILE if is_plain else None)
    models = ModelChoice(model, for_alphabeta=spec.name == ALPHABETA.name)
    return SearchPlayer(run, limits_of(spec), models, is_plain, "depth" in values, network_search)


def _alphabeta(spec: Spec, rng: Rng) -> BasePlayer:
    if spec.values["plain"]:
        return _player(search.plain_alphabeta, spec)
    threads = spec.values["threads"]
    pvs = partial(search.pvs, rng=rng, threads=threads, reuse=TableCache())
    return _player(WithSolver(pvs, threads), spec)


def new_mcts(spec: Spec, rng: Rng) -> BasePlayer:
    c, threads, rank = (spec.values[key] for key in ("c", "threads", "rank"))
    if rank and (spec.values["plain"] or spec.values["model"] == NO_FILE):
        raise SpecError("mcts: rank needs a network, so it cannot go with plain or model=none")
    if spec.values["plain"]:
        return _player(partial(search.uct, rng=rng, c=c), spec)
    common = {"rng": rng, "c": c, "threads": threads, "reuse": TreeCache()}
    rave, puct = partial(search.rave, **common), partial(search.puct, **common)
    player = _player(WithSolver(rave, threads, NODES_PER_SIMULATION), spec, NetworkSearch(puct))
    if rank:
        return RankPlayer(rank, player.models, puct, rng, player, player.limits)
    return player


MINIMAX = PlayerKind(
    "minimax",
    (DEPTH, TIME, MODEL, EVAL),
    lambda spec, rng: _player(search.minimax, spec),
    gives_candidates=True,
)
ALPHABETA = PlayerKind(
    "alphabeta", (DEPTH, TIME, PLAIN, THREADS, MODEL, EVAL), _alphabeta, gives_candidates=True
)
MCTS = PlayerKind(
    "mcts",
    (SIMS, TIME, C, PLAIN, THREADS, MODEL, RANK, EVAL, PLAYOUT),
    new_mcts,
    gives_candidates=True,
)
