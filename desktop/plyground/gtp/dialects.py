"""Each game's dialect of GTP: the commands that set up an outside engine's board."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

from plyground.games import Cell, Position, Side, new_game
from plyground.gtp.client import RefusedError
from plyground.spec import format_value

Ask: TypeAlias = Callable[[str], object]

COLOURS = {Side.FIRST: "black", Side.SECOND: "white"}
KATAGO_RULES = {"chinese": "chinese-ogs", "nz": "new-zealand"}
"""KataGo's names for our rule sets, where they differ."""


@dataclass(frozen=True)
class Dialect:
    set_up: Callable[[Ask, Position], None]
    """Brings an engine to a position in which no move has been played."""
    tells_passes: bool
    usual_engine: str
    """The command line of an engine that many people have."""


def _set_up_go(ask: Ask, start: Position) -> None:
    values = start.parsed_spec.values
    ask(f"boardsize {start.rows}")
    ask("clear_board")
    ask(f"komi {format_value(values['komi'])}")
    with suppress(RefusedError):  # GTP itself has no word for the rules.
        ask(f"kata-set-rules {KATAGO_RULES.get(values['rules'], values['rules'])}")
    stones = {
        side: [start.format_move(at) for at, cell in enumerate(start.cells()) if cell == colour]
        for side, colour in ((Side.FIRST, Cell.FIRST), (Side.SECOND, Cell.SECOND))
    }
    if len(stones[Side.FIRST]) == values["handicap"] > 1:
        with suppress(RefusedError):
            ask(f"set_free_handicap {' '.join(stones[Side.FIRST])}")
            stones[Side.FIRST] = []
    for side, points in stones.items():
        for point in points:
            ask(f"play {COLOURS[side]} {point}")


def _set_up_othello(ask: Ask, start: Position) -> None:
    ask(f"boardsize {start.rows}")
    ask("clear_board")
    if start.key != new_game(start.parsed_spec).key:
        board = "".join("-XO"[cell] for cell in start.cells())
        ask(f"grhino-setup_board {board} {'X' if start.to_move is Side.FIRST else 'O'}")


DIALECTS = {
    "go": Dialect(
        _set_up_go, tells_passes=True, usual_engine="gnugo --mode gtp --positional-superko"
    ),
    "othello": Dialect(_set_up_othello, tells_passes=False, usual_engine="gtp-rhino"),
}
