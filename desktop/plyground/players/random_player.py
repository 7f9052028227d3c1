"""The player that moves at random."""

import time

from plyground.games import Position
from plyground.games.knowledge import sensible_moves
from plyground.games.rng import Rng
from plyground.players.player import BasePlayer, PlayerKind
from plyground.search import Limits, Progress, SearchResult, StopFlag


class RandomPlayer(BasePlayer):
    """Picks evenly among the sensible moves, so in Go it fills none of its own eyes."""

    cleans_up = False

    def __init__(self, rng: Rng) -> None:
        self._rng = rng

    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        started = time.perf_counter()
        moves = sensible_moves(position)
        move = moves[self._rng.below(len(moves))]
        return SearchResult(move, value=0.0, nodes=1, seconds=time.perf_counter() - started)


RANDOM = PlayerKind("random", (), lambda spec, rng: RandomPlayer(rng))
