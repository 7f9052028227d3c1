"""The player that takes the level which suits the user's rating.

The window and a match move its level between games. Elsewhere it keeps the user's next level.
"""

from plyground.games import Position, level_set_of
from plyground.games.rng import Rng
from plyground.players.levels import LevelPlayer
from plyground.players.player import BasePlayer, PlayerKind
from plyground.rating.store import RatingStore
from plyground.search import Limits, Progress, SearchResult, StopFlag
from plyground.system.paths import user_folder


class Adaptive(BasePlayer):
    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._levels: dict[str, LevelPlayer] = {}

    def check(self, position: Position) -> None:
        self._level(position)

    def choose(
        self, position: Position, limits: Limits, stop: StopFlag, progress: Progress | None
    ) -> SearchResult:
        return self._level(position).choose(position, limits, stop, progress)

    def _level(self, position: Position) -> LevelPlayer:
        if (level_set := level_set_of(position)).name not in self._levels:
            number = RatingStore(user_folder()).history(level_set).level
            self._levels[level_set.name] = LevelPlayer(number, self._rng)
        return self._levels[level_set.name]


ADAPTIVE = PlayerKind("adaptive", (), lambda spec, rng: Adaptive(rng), gives_candidates=True)
