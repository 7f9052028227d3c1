"""Tic-tac-toe as the m,n,k game: `k` or more in a row wins."""

from plyground.errors import SpecError
from plyground.games.game import Game, GameSpec
from plyground.games.levels import DepthLimited, Level, LevelSet
from plyground.games.tictactoe import knowledge
from plyground.games.tictactoe.position import MAX_SIZE, TicTacToe
from plyground.games.tictactoe.tutor import TicTacToeTutor
from plyground.spec import Number, Spec

LONG_ROW = 5
OPTIONS = (
    Number("rows", 3, 2, MAX_SIZE),
    Number("cols", 3, 2, MAX_SIZE),
    Number("k", 3, 2, MAX_SIZE),
)
LEVELS = (
    Level(DepthLimited(1.3, 0.25), 600),
    Level(DepthLimited(1.93, 0.1), 795),
    Level(DepthLimited(2.04, 0.02), 1080),
    Level(DepthLimited(2.125, 0.02), 1405),
    Level(DepthLimited(2.27, 0.02), 1755),
    Level(DepthLimited(2.5, 0.02), 2010),
    Level(DepthLimited(2.76, 0.02), 2305),
    Level(DepthLimited(1), 2570),
    Level(DepthLimited(3), 2775),
    Level(DepthLimited(9, nodes=200_000), 2980),
)
"""The levels of the larger boards, set by matches of five in a row on 15x15."""


def start(spec: GameSpec) -> TicTacToe:
    rows, cols, k = (spec.values[key] for key in ("rows", "cols", "k"))
    if k > max(rows, cols):
        raise SpecError(
            f"tictactoe: k must be at most {max(rows, cols)} on a {rows}x{cols} board, not {k}"
        )
    return TicTacToe(spec, rows, cols, k)


def is_even(spec: Spec) -> bool:
    """Whether the game is fair. On a large board, a short row is a quick win for the first side."""
    rows, cols, k = (int(spec.values[key]) for key in ("rows", "cols", "k"))
    return k >= LONG_ROW or rows * cols <= k * LONG_ROW


GAME = Game(
    "tictactoe",
    OPTIONS,
    start,
    knowledge.OpenLinesEvaluator,
    knowledge.WeightedLinesEvaluator,
    knowledge.TicTacToeKnowledge,
    is_even=is_even,
    tutor=TicTacToeTutor(),
    level_sets=(LevelSet("tictactoe", LEVELS),),
)
