"""The levels of the larger boards, set by matches of five in a row on 15x15."""

from plyground.games.levels import DepthLimited, Level, LevelSet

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
LEVEL_SETS = (LevelSet("tictactoe", LEVELS),)
