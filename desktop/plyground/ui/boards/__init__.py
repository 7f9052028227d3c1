"""The look and the wording of each game. A game's view is in the module of its name."""

import functools
from importlib import import_module

from plyground.games import parse_game
from plyground.ui.boards.view import BoardView


@functools.lru_cache(maxsize=64)
def view_for(spec: str) -> BoardView:
    parsed = parse_game(spec)
    view: type[BoardView] = import_module(f"{__name__}.{parsed.name}").VIEW
    return view(parsed)
