"""The command that makes Plyground an engine for another program."""

import sys
from typing import Annotated

import typer

from plyground.cli.options import Player, Seed
from plyground.games import new_game
from plyground.gtp.engines import ENGINES, new_engine
from plyground.gtp.protocol import serve
from plyground.players import new_player


def gtp(
    game: Annotated[
        str, typer.Argument(metavar="GAME", help=f"{' or '.join(ENGINES)}, with any keys.")
    ],
    player: Player = None,
    seed: Seed = None,
) -> None:
    """Speak the Go Text Protocol on standard input and output."""
    start = new_game(game)
    engine = new_engine(start, new_player(player or start.game.analyst, seed))
    serve(engine.commands, sys.stdin.buffer if sys.stdin else (), sys.stdout.buffer)
