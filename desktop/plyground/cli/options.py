"""The arguments and options that several commands share, and short ways to declare others."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from plyground.errors import PlygroundError, printable
from plyground.games import GAMES, Position, new_game, parse_game
from plyground.games.registry import pass_if_forced, play_text
from plyground.players import PLAYERS

MAX_WORKERS = 256
GAME_HELP = f"One of {', '.join(GAMES)}, with any keys, as in go:size=13,komi=6.5."
PLAYER_HELP = f"One of {', '.join(PLAYERS)}, with any keys, as in alphabeta:depth=6."
CHARSET_HELP = "Read names and comments as cp1251, gbk, euc-jp or any other charset."
BOARD_HELP = "Othello: 64 of X, O and -, a space, and who is to move."


class OptionGroup(NamedTuple):
    """Marks a parameter that stands for all those of `build`, and gets what `build` returns."""

    build: Callable[..., object]


def argument(metavar: str, help: str) -> Any:
    return typer.Argument(metavar=metavar, help=help)


def option(metavar: str, help: str, *flags: str, **settings: Any) -> Any:
    """An option with a value. Name its flag if `metavar` is its name, or Typer takes that."""
    return typer.Option(*flags, metavar=metavar, help=help, **settings)


def count(most: int, help: str, *flags: str, least: int = 1, **settings: Any) -> Any:
    """An option whose value is a whole number."""
    return option("N", help, *flags, min=least, max=most, **settings)


Game = Annotated[str, argument("GAME", GAME_HELP)]
Seed = Annotated[int | None, option("N", "Makes chance repeat.")]
Player = Annotated[str | None, option("PLAYER", PLAYER_HELP, "--player")]
Workers = Annotated[int | None, count(MAX_WORKERS, "How many work at once; else all cores.")]
Scheduler = Annotated[str | None, option("ADDRESS", "Play on this Dask cluster.")]
Charset = Annotated[str | None, option("NAME", CHARSET_HELP, "--charset")]
ClockText = Annotated[str, option("TIME", "For each side: 5m, 5m+3s or 10m/5x30s.", "--clock")]
TimeLimit = Annotated[
    float | None,
    option("SECONDS", "For each move of a bot.", "--time-limit", min=0.001, max=86_400),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def _position(
    game: Annotated[str | None, argument("GAME", GAME_HELP)] = None,
    moves: Annotated[str, option("MOVES", 'The moves so far, as in "f5 d6".', "--moves")] = "",
    board: Annotated[str | None, option("BOARD", BOARD_HELP, "--board")] = None,
    file: Annotated[Path | None, option("FILE", "A record, in place of GAME.", "--file")] = None,
    at: Annotated[int | None, option("N", "Its moves to play; else all.", "--at", min=0)] = None,
) -> Position:
    if file is None:
        if at is not None or game is None:
            raise PlygroundError(
                "--at needs --file" if game else "name a GAME, or a record by --file"
            )
        return new_game(game, moves, board)
    if board is not None:
        raise PlygroundError("--board and --file cannot be used together")
    from plyground.cli.first_game import tree_at

    tree = tree_at(file, at)
    position, following = tree.position, tree.next_node
    if game is not None and parse_game(game).name != position.game.name:
        raise PlygroundError(printable(f"{file}: it is a game of {position.game.name}"))
    if following and following.side not in (None, position.to_move):
        pass_if_forced(position)  # Records leave a forced pass out.
    play_text(position, moves)
    return position


GamePosition = Annotated[Position, OptionGroup(_position)]
