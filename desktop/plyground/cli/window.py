"""The command that opens the window at a board."""

from typing import Annotated

import typer

from plyground.cli.options import PLAYER_HELP, Board, Game, Moves, Seed
from plyground.games import new_game
from plyground.players import parse_player

SidePlayer = Annotated[str | None, typer.Option(metavar="PLAYER", help=PLAYER_HELP)]


def play(
    game: Game,
    moves: Moves = "",
    board: Board = None,
    first: SidePlayer = None,
    second: SidePlayer = None,
    seed: Seed = None,
) -> None:
    """Open the window at a position."""
    position = new_game(game, moves, board)
    for player in (first, second):
        if player is not None:
            parse_player(player)

    from plyground.ui.main import open_window  # No other command needs pygame.

    open_window(position, first, second, seed)
