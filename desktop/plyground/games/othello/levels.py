"""Othello's levels, set by matches on 8x8."""

from plyground.games.levels import DepthLimited, Level, LevelSet

LEVELS = (
    Level(DepthLimited(1, 0.45), 600),
    Level(DepthLimited(1, 0.16), 740),
    Level(DepthLimited(1.5, 0.09), 930),
    Level(DepthLimited(2, 0.06), 1145),
    Level(DepthLimited(2, 0.06, is_learned=True), 1350),
    Level(DepthLimited(2.65, 0.04, is_learned=True), 1525),
    Level(DepthLimited(3.5, 0.02, is_learned=True), 1710),
    Level(DepthLimited(4.7, is_learned=True), 1905),
    Level(DepthLimited(6.6, is_learned=True), 2095),
    Level(DepthLimited(9, is_learned=True, solver_nodes=3_000_000), 2365),
)
LEVEL_SETS = (LevelSet("othello", LEVELS),)
