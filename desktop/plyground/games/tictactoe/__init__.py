"""Tic-tac-toe as the m,n,k game: `k` or more in a row wins."""

from plyground.errors import SpecError
from plyground.games.game import Game, GameSpec
from plyground.games.tictactoe.knowledge import (
    OpenLinesEvaluator,
    TicTacToeKnowledge,
    WeightedLinesEvaluator,
)
from plyground.games.tictactoe.levels import LEVEL_SETS
from plyground.games.tictactoe.position import MAX_SIZE, TicTacToe
from plyground.spec import Number, Spec

LONG_ROW = 5
OPTIONS = (
    Number("rows", 3, 2, MAX_SIZE),
    Number("cols", 3, 2, MAX_SIZE),
    Number("k", 3, 2, MAX_SIZE),
)


def start(spec: GameSpec) -> TicTacToe:
    rows, cols, k = (spec.values[key] for key in ("rows", "cols", "k"))
    if k > max(rows, cols):
        raise SpecError(
            f"tictactoe: k must be at most {max(rows, cols)} on a {rows}x{cols} board, not {k}"
        )
    return TicTacToe(spec, rows, cols, k)


def is_even(spec: Spec) -> bool:
    """On a large board, a short row is a quick win for the first side."""
    values = spec.values
    return bool(
        values["k"] >= LONG_ROW or values["rows"] * values["cols"] <= values["k"] * LONG_ROW
    )


GAME = Game(
    "tictactoe",
    OPTIONS,
    start,
    OpenLinesEvaluator,
    WeightedLinesEvaluator,
    TicTacToeKnowledge,
    is_even=is_even,
    level_sets=LEVEL_SETS,
)
