"""The player that takes the level which suits the user.

The window and a match move its level between games. Anywhere else it plays as it next would there.
"""

from plyground.games import Position, ladder_of
from plyground.games.rng import Rng
from plyground.paths import user_folder
from plyground.players.careers import Careers
from plyground.players.levels import Level
from plyground.players.player import PlayerKind
from plyground.search import Progress, SearchResult, StopFlag
from plyground.search.control import check_can_move


class Adaptive:
    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._levels: dict[str, Level] = {}

    def check(self, position: Position) -> None:
        self._level(position)

    def think(
        self, position: Position, *, stop: StopFlag | None = None, progress: Progress | None = None
    ) -> SearchResult:
        check_can_move(position)
        return self._level(position).think(position, stop=stop, progress=progress)

    def _level(self, position: Position) -> Level:
        if (ladder := ladder_of(position)).name not in self._levels:
            number = Careers(user_folder()).career(ladder).level
            self._levels[ladder.name] = Level(number, self._rng)
        return self._levels[ladder.name]


ADAPTIVE = PlayerKind("adaptive", (), lambda spec, rng: Adaptive(rng), has_opinions=True)
