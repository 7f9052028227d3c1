"""Plyground as an engine for other programs, over the Go Text Protocol, version 2."""

from plyground.errors import SpecError
from plyground.games import new_game, parse_game
from plyground.gtp.engine import Engine
from plyground.gtp.go import GoEngine
from plyground.gtp.othello import OthelloEngine
from plyground.gtp.protocol import serve

ENGINES: dict[str, type[Engine]] = {"go": GoEngine, "othello": OthelloEngine}

__all__ = ["ENGINES", "new_engine", "serve"]


def new_engine(game: str, player: str | None = None, seed: int | None = None) -> Engine:
    new_game(game)
    spec = parse_game(game)
    if spec.name not in ENGINES:
        raise SpecError(f"GTP has no words for {spec.name}; choose from {', '.join(ENGINES)}")
    return ENGINES[spec.name](spec, player, seed)
