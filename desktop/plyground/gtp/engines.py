"""The games for which Plyground can be a GTP engine."""

from collections.abc import Callable

from plyground.errors import SpecError
from plyground.games import Position
from plyground.gtp.go_server import GoEngine
from plyground.gtp.othello_server import OthelloEngine
from plyground.gtp.server import Engine
from plyground.search import Player

ENGINES: dict[str, Callable[[Position, Player], Engine]] = {
    "go": GoEngine,
    "othello": OthelloEngine,
}


def new_engine(start: Position, player: Player) -> Engine:
    if (name := start.game.name) not in ENGINES:
        raise SpecError(f"GTP has no words for {name}; choose from {', '.join(ENGINES)}")
    return ENGINES[name](start, player)
