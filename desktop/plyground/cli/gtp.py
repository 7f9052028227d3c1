"""The command that makes Plyground an engine for another program."""

import sys
from typing import Annotated

from plyground.cli.options import Player, Seed, argument
from plyground.games import new_game
from plyground.gtp.engines import ENGINES, new_engine
from plyground.gtp.protocol import serve
from plyground.players import new_player

Game = Annotated[str, argument("GAME", f"{' or '.join(ENGINES)}, with any keys.")]


def gtp(game: Game, player: Player = None, seed: Seed = None) -> None:
    """Speak the Go Text Protocol on standard input and output."""
    start = new_game(game)
    engine = new_engine(start, new_player(player or start.game.default_search, seed))
    serve(engine.commands, sys.stdin.buffer if sys.stdin else (), sys.stdout.buffer)
