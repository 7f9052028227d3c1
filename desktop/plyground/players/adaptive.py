"""The player that takes the level which suits the user.

The window and a match move its level between games. Anywhere else it plays as it next would there.
"""

from plyground.games import Position, level_set_of
from plyground.games.rng import Rng
from plyground.players.levels import LevelPlayer
from plyground.players.player import PlayerKind
from plyground.rating.store import RatingStore
from plyground.search import Progress, SearchResult, StopFlag
from plyground.search.control import check_can_move
from plyground.system.paths import user_folder


class Adaptive:
    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._levels: dict[str, LevelPlayer] = {}

    def check(self, position: Position) -> None:
        self._level(position)

    def think(
        self, position: Position, *, stop: StopFlag | None = None, progress: Progress | None = None
    ) -> SearchResult:
        check_can_move(position)
        return self._level(position).think(position, stop=stop, progress=progress)

    def _level(self, position: Position) -> LevelPlayer:
        if (level_set := level_set_of(position)).name not in self._levels:
            number = RatingStore(user_folder()).history(level_set).level
            self._levels[level_set.name] = LevelPlayer(number, self._rng)
        return self._levels[level_set.name]


ADAPTIVE = PlayerKind("adaptive", (), lambda spec, rng: Adaptive(rng), has_opinions=True)
