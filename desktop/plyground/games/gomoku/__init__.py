"""Gomoku: five stones in a row win. Its rules and its knowledge are Tic-tac-toe's kernels."""

from plyground.games.game import Game, GameSpec
from plyground.games.gomoku.tutor import GomokuTutor
from plyground.games.levels import DepthLimited, Level, LevelSet
from plyground.games.tictactoe import knowledge
from plyground.games.tictactoe.position import MAX_SIZE, RULES, TicTacToe
from plyground.spec import Choice, Number

FIVE = 5
OPTIONS = (Number("size", MAX_SIZE, FIVE, MAX_SIZE), Choice("rule", RULES[0], RULES))
LEVELS = (
    Level(DepthLimited(1.85, 0.12), 600),
    Level(DepthLimited(2.03, 0.02), 890),
    Level(DepthLimited(2.125, 0.02), 1190),
    Level(DepthLimited(2.3, 0.02), 1590),
    Level(DepthLimited(2.5, 0.02), 1830),
    Level(DepthLimited(2.78, 0.02), 2195),
    Level(DepthLimited(1), 2540),
    Level(DepthLimited(3), 2650),
    Level(DepthLimited(6, nodes=10_000), 2805),
    Level(DepthLimited(16, nodes=100_000), 3185),
)


def start(spec: GameSpec) -> TicTacToe:
    return TicTacToe(spec, spec.values["size"], spec.values["size"], FIVE, spec.values["rule"])


GAME = Game(
    "gomoku",
    OPTIONS,
    start,
    knowledge.OpenLinesEvaluator,
    knowledge.FittedLinesEvaluator,
    knowledge.TicTacToeKnowledge,
    sgf_number=4,
    level_sets=(LevelSet("gomoku", LEVELS),),
    tutor=GomokuTutor(),
)
