"""Isolation's levels, set by matches with queens on 5x5."""

from plyground.games.levels import DepthLimited, Level, LevelSet

LEVELS = (
    Level(DepthLimited(1.31, 0.39), 600),
    Level(DepthLimited(2, 0.19), 735),
    Level(DepthLimited(2.44, 0.14), 865),
    Level(DepthLimited(2.88, 0.11), 1000),
    Level(DepthLimited(3.48, 0.08), 1135),
    Level(DepthLimited(4.5, 0.05), 1275),
    Level(DepthLimited(5.69, 0.04), 1395),
    Level(DepthLimited(6.3), 1545),
    Level(DepthLimited(9.2), 1655),
    Level(DepthLimited(12, solver_nodes=6_000_000), 1815),
)
LEVEL_SETS = (LevelSet("isolation", LEVELS),)
