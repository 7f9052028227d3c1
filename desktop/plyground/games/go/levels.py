"""Go's levels. The ranks follow from the ratings; docs/internals/levels.md has the method."""

from plyground.games.levels import Level, LevelSet, MonteCarlo, RankImitation

BY_PLAYOUTS = LevelSet(
    "go, other boards",
    (
        Level(MonteCarlo(1), 600),
        Level(MonteCarlo(18), 800),
        Level(MonteCarlo(28), 1000),
        Level(MonteCarlo(45), 1200),
        Level(MonteCarlo(72), 1400),
        Level(MonteCarlo(125), 1600),
        Level(MonteCarlo(230), 1800),
        Level(MonteCarlo(440), 2000),
        Level(MonteCarlo(900), 2200),
        Level(MonteCarlo(1800), 2400),
    ),
)
BY_NETWORK = LevelSet(
    "go",
    (
        Level(RankImitation("30k", 1, 1.8), 605, "27k"),
        Level(RankImitation("27k", 1, 1.22), 920, "17k"),
        Level(RankImitation("22k", 1, 0.93), 1100, "13k"),
        Level(RankImitation("17k", 1.12, 0.85), 1230, "11k"),
        Level(RankImitation("10k", 1.47, 0.83), 1425, "7k"),
        Level(RankImitation("5k", 2, 0.8), 1635, "4k"),
        Level(RankImitation("1k", 4.5, 0.8), 1815, "2k"),
        Level(RankImitation("4d", 11, 0.85), 1995, "1d"),
        Level(MonteCarlo(100), 2200, "4d"),
        Level(MonteCarlo(450), 2435, "6d"),
    ),
    board=(9, 9),
    fallback=BY_PLAYOUTS,
)
LEVEL_SETS = BY_NETWORK, BY_PLAYOUTS
