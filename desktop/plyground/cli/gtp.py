"""The command that makes Plyground an engine for another program."""

import sys
from typing import Annotated

import typer

from plyground.cli.options import Player, Seed
from plyground.gtp import ENGINES, new_engine, serve


def gtp(
    game: Annotated[
        str, typer.Argument(metavar="GAME", help=f"{' or '.join(ENGINES)}, with any keys.")
    ],
    player: Player = None,
    seed: Seed = None,
) -> None:
    """Speak the Go Text Protocol on standard input and output."""
    engine = new_engine(game, player, seed)
    serve(engine.commands, sys.stdin.buffer if sys.stdin else (), sys.stdout.buffer)
