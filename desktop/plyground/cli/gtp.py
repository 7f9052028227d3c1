"""The command that makes Plyground an engine for another program."""

import sys
from functools import partial
from typing import Annotated

from plyground.cli.options import Player, Seed, argument
from plyground.errors import SpecError
from plyground.games import new_game
from plyground.gtp.go_server import GoEngine
from plyground.gtp.othello_server import OthelloEngine
from plyground.gtp.protocol import serve
from plyground.players import new_player
from plyground.players.registry import prepare_player

ENGINES = {"go": GoEngine, "othello": OthelloEngine}
Game = Annotated[str, argument("GAME", f"{' or '.join(ENGINES)}, with any keys.")]


def gtp(game: Game, player: Player = None, seed: Seed = None) -> None:
    """Speak the Go Text Protocol on standard input and output."""
    start = new_game(game)
    if (name := start.game.name) not in ENGINES:
        raise SpecError(f"GTP has no words for {name}; choose from {', '.join(ENGINES)}")
    player = player or start.game.default_search
    engine = ENGINES[name](start, new_player(player, seed))
    engine.prepare = partial(prepare_player, player)
    serve(engine.commands, sys.stdin.buffer if sys.stdin else (), sys.stdout.buffer)
