"""The functions of the package that join several of its parts."""

import os
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, cast

from plyground import games
from plyground.errors import RecordError, SpecError
from plyground.games import Position, custom
from plyground.games.custom.base import CustomGame
from plyground.games.game import GameSpec
from plyground.games.registry import play_text
from plyground.players import Player, StopFlag, new_player, parse_player
from plyground.players.bots import BOT, FunctionPlayer
from plyground.players.hosted import own_files

if TYPE_CHECKING:
    from plyground.rating.elo import Score
    from plyground.records.tree import GameTree

AnyGame: TypeAlias = str | GameSpec | CustomGame | type[CustomGame]
AnyPlayer: TypeAlias = str | Player | Callable[..., object]


def new_game(spec: AnyGame, moves: str = "", board: str | None = None) -> Position:
    """Starts a game, from `board` if one is given, and plays `moves`, such as "f5 d6"."""
    game = spec() if isinstance(spec, type) and issubclass(spec, CustomGame) else spec
    if isinstance(game, CustomGame):
        if board is not None:
            raise SpecError("a game of your own takes no board")
        play_text(position := custom.start_of(game), moves)
        return position
    custom.allow(game)
    return games.new_game(game, moves, board)


def match(
    game: AnyGame, a: AnyPlayer, b: AnyPlayer, games: int = 100, seed: int | None = None
) -> "Score":
    """Plays a series as the command does, and returns the wins, draws and losses of `a`."""
    from plyground.play.game_loop import play_game
    from plyground.play.matches.openings import after_opening
    from plyground.play.matches.series import Series

    def player(given: AnyPlayer, seed: int) -> Player:
        if isinstance(given, str):
            parsed = parse_player(given)
            if not isinstance(game, str | GameSpec) and (
                parsed.name == BOT.name or own_files(parsed)
            ):
                raise SpecError("a player in a file needs its game in one too, as custom:FILE.py")
            return new_player(given, seed)
        if hasattr(given, "think"):
            return cast(Player, given)
        if not callable(given):
            raise TypeError(
                f"a player is a spec, a Player or a function, not {type(given).__name__}"
            )
        return FunctionPlayer(given)

    series = Series(new_game(game), games, seed)
    for pairing in map(series.pairing, range(games)):
        sides = {pairing.a_side: a, pairing.a_side.other: b}
        players = {side: player(given, pairing.seeds[side]) for side, given in sides.items()}
        result = play_game(after_opening(series.start, pairing.opening), players, StopFlag())
        if result.fault:
            warnings.warn(f"a game was forfeited: {result.fault}", stacklevel=2)
        series.record(pairing, result.winner)
    return series.score


def read(path: str | os.PathLike[str]) -> "list[GameTree]":
    """The games of a file, a folder or an archive. Raises RecordError if one cannot be read."""
    from plyground.records.scanner import Scanner
    from plyground.records.tree import GameTree

    trees = []
    for found in Scanner([Path(path)]):
        if isinstance(found.item, RecordError):
            raise RecordError("{cause}", cause=str(found))
        trees.append(GameTree.from_record(found.item))
    return trees
