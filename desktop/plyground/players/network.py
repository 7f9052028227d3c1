"""Chooses a move by a search that a network guides.

The network knows what a move is worth, but not how a game is brought to an end. So once it sees
nothing left to gain, the game's own advice closes the borders, passes and resigns.
"""

from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import Unpack

from plyground.games import Position
from plyground.games.knowledge import sensible_moves
from plyground.games.position import MAX_GAME_LENGTH
from plyground.models.loading import network_evaluator
from plyground.models.model_file import Model
from plyground.models.network.evaluator import EvaluationCache, NetworkEvaluator, Prediction
from plyground.players.advice import search_with_advice
from plyground.search import Candidate, Limits, Progress, SearchResult, StopFlag
from plyground.search.player import Search, SearchOptions

FEW_SYMMETRIES = 2
"""The number of symmetries for a prediction that only decides how to search."""
MIN_MOVE_VALUE = 3
"""The points between moving and passing in an open game. The lead is often wrong by one or two."""
MIN_SWING = 1
"""The difference in a cell's ownership, between moving and passing, at which it changes hands."""
MIN_OWNERSHIP = 0.5
"""The ownership below which a point is still undecided."""
HOPELESS = -0.9
MAX_HARM = 6
"""The points by which an advised move may be worse than a pass, and still be played."""
MIN_SEARCH_SHARE = 0.5
"""The search's share of the time, however long the network took to load."""
ALL_THE_TIME = Limits(nodes=2_000_000)
"""A limit on simulations that is seldom reached. With one, PUCT does not stop early."""


class NetworkSearch:
    """One player's search with a network, which keeps its evaluations from move to move."""

    def __init__(self, search: Search) -> None:
        self._search, self._network = search, b""
        self.cache = EvaluationCache()

    def evaluators(
        self, network: Model, position: Position
    ) -> tuple[NetworkEvaluator, NetworkEvaluator]:
        """The exact evaluator, and the quick one for the search."""
        if network.weights is not self._network:
            self._network, self.cache = network.weights, EvaluationCache()
        quick = network_evaluator(network, position, quantized=True, cache=self.cache)
        return network_evaluator(network, position), quick

    def analyze(
        self,
        network: Model,
        position: Position,
        limits: Limits,
        stop: StopFlag,
        progress: Progress | None,
    ) -> SearchResult:
        """Searches to the limits, even where the choice is clear or the game as good as over."""
        quick, limits = self.evaluators(network, position)[1], limits.with_defaults(ALL_THE_TIME)
        return _run_alone(self._search, position, limits, quick, stop, progress)

    def run(
        self,
        network: Model,
        position: Position,
        limits: Limits,
        started: float,
        stop: StopFlag,
        progress: Progress | None,
    ) -> SearchResult:
        """Chooses a move. The time began at the `perf_counter` of `started`."""
        exact, quick = self.evaluators(network, position)
        if position.game.scorer is None:  # Its rules end it, so it needs no advice.
            return _run_alone(self._search, position, limits.since(started), quick, stop, progress)
        predict = partial(exact.predict, symmetries=FEW_SYMMETRIES)
        search = partial(self._search, evaluator=quick)
        if len(position.moves) == MAX_GAME_LENGTH:  # No move can be tried out.
            return search(position, limits, stop=stop, progress=progress)
        moving, passing = predict(position), predict(_after(position, position.pass_move))
        if time := limits.time:
            limits = limits.with_time(max(time - perf_counter() + started, MIN_SEARCH_SHARE * time))

        def search_freely(
            position: Position, limits: Limits, /, **options: Unpack[SearchOptions]
        ) -> SearchResult:
            options["moves"] = _without_early_pass(position)
            return search(position, limits, **options)

        if _is_open(position, moving, passing):
            if not is_hopeless(moving, position):
                return search_freely(position, limits, stop=stop, progress=progress)
            # It resigns only where the network and the game both see no hope.
            result = search_with_advice(search_freely, position, limits, stop, progress)
            return replace(result, resign=result.resign and result.value < HOPELESS)
        result = search_with_advice(search, position, limits, stop, progress)
        if predict(_after(position, result.move)).lead > passing.lead + MAX_HARM:
            best = Candidate(position.pass_move, -passing.value, 1, lead=-passing.lead)
            others = (each for each in result.candidates if each.move != best.move)
            return replace(result, move=best.move, value=best.value, candidates=(best, *others))
        if result.lead is None:  # The game's advice has answered with no search.
            return replace(result, candidates=(replace(result.candidates[0], lead=moving.lead),))
        return result


def _run_alone(
    search: Search,
    position: Position,
    limits: Limits,
    evaluator: NetworkEvaluator,
    stop: StopFlag,
    progress: Progress | None,
) -> SearchResult:
    def shown(result: SearchResult) -> SearchResult:
        if position.game.grading:
            return result
        return replace(result, candidates=tuple(replace(c, lead=None) for c in result.candidates))

    report = progress and (lambda so_far: progress(shown(so_far)))
    return shown(search(position, limits, evaluator=evaluator, stop=stop, progress=report))


def is_hopeless(prediction: Prediction, position: Position) -> bool:
    """Whether it is so far behind that the game should be asked about resigning."""
    return prediction.value < HOPELESS and prediction.lead < -position.cols


def _after(position: Position, move: int) -> Position:
    after = position.copy()
    after.play(move)
    return after


def _without_early_pass(position: Position) -> list[int]:
    """The sensible moves, with a pass only among the last few, which may all do harm."""
    moves = sensible_moves(position)
    is_early = len(moves) > position.cols
    return [move for move in moves if not (is_early and move == position.pass_move)]


def _is_open(position: Position, moving: Prediction, passing: Prediction) -> bool:
    """Whether a move still gains something. `passing` is the other side's, so the two add up.

    On a large board the leads are too rough to tell, but then many points are undecided.
    """
    owners = zip(position.cells(), moving.ownership, strict=True)
    if sum(not stone and abs(owner) < MIN_OWNERSHIP for stone, owner in owners) > position.cols:
        return True
    swings = (a + b for a, b in zip(moving.ownership, passing.ownership, strict=True))
    return moving.lead + passing.lead >= MIN_MOVE_VALUE or max(swings) >= MIN_SWING
