"""The arguments and options that several commands share."""

from typing import Annotated

import typer

from plyground.games import GAMES
from plyground.players import PLAYERS

MAX_WORKERS = 256
PLAYER_HELP = f"One of {', '.join(PLAYERS)}, with any keys, as in alphabeta:depth=6."

Game = Annotated[
    str,
    typer.Argument(
        metavar="GAME", help=f"One of {', '.join(GAMES)}, with any keys, as in go:size=13,komi=6.5."
    ),
]
Moves = Annotated[
    str, typer.Option("--moves", metavar="MOVES", help='The moves so far, as in "f5 d6".')
]
Board = Annotated[
    str | None,
    typer.Option(
        "--board", metavar="BOARD", help="Othello: 64 of X, O and -, a space, and who is to move."
    ),
]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="Makes chance repeat.")]
Player = Annotated[str | None, typer.Option("--player", metavar="PLAYER", help=PLAYER_HELP)]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
