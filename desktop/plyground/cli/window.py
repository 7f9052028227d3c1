"""Opens the window from the command line, at a position or with files."""

from pathlib import Path
from typing import Annotated

from plyground.cli.first_game import no_games
from plyground.cli.options import (
    PLAYER_HELP,
    Charset,
    ClockText,
    GamePosition,
    Seed,
    argument,
    option,
)
from plyground.cli.records import SOURCE_HELP
from plyground.errors import PlygroundError, RecordError
from plyground.play.clock import parse_clock
from plyground.players import check_player, parse_player
from plyground.records.scanner import Scanner
from plyground.spec import HUMAN

SidePlayer = Annotated[str | None, option("PLAYER", PLAYER_HELP)]


def play(
    position: GamePosition,
    first: SidePlayer = None,
    second: SidePlayer = None,
    seed: Seed = None,
    clock: ClockText = "",
) -> None:
    """Open the window at a position."""
    parse_clock(clock)
    for player in (first, second):
        if player is not None and parse_player(player).name != HUMAN:
            check_player(player, position.spec)

    from plyground.ui.main import open_window  # No other command needs pygame.

    open_window(position, first, second, seed, clock=clock)


def open_files(
    paths: Annotated[list[Path], argument("FILE...", SOURCE_HELP)], charset: Charset = None
) -> None:
    """Opens the window with the files, unless there is no game in them to show."""
    faults = []
    for found in Scanner(paths, charset=charset):
        if not isinstance(found.item, RecordError):
            break
        faults.append(found)
    else:
        raise PlygroundError(str(faults[0])) if faults else no_games(paths[0])

    from plyground.ui.main import open_window

    open_window(files=paths, charset=charset)
