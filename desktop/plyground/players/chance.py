"""The player that does not think."""

import time

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.players.player import PlayerKind
from plyground.search import Progress, SearchResult, StopFlag
from plyground.search.control import check_can_move


class RandomPlayer:
    """Picks evenly among the sensible moves, so in Go it fills none of its own eyes."""

    def __init__(self, rng: Rng) -> None:
        self._rng = rng

    def think(
        self, position: Position, *, stop: StopFlag | None = None, progress: Progress | None = None
    ) -> SearchResult:
        started = time.perf_counter()
        check_can_move(position)
        moves = position.sensible_moves()
        move = moves[self._rng.below(len(moves))]
        return SearchResult(move, value=0.0, nodes=1, seconds=time.perf_counter() - started)


RANDOM = PlayerKind("random", (), lambda spec, rng: RandomPlayer(rng))
