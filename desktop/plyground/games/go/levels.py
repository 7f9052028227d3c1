"""Go's levels. The ranks follow from the ratings; docs/levels.md has the method."""

from plyground.games.ladder import Imitating, Ladder, Rung, Sampling

BY_PLAYOUTS = Ladder(
    "go, other boards",
    (
        Rung(Sampling(1), 600),
        Rung(Sampling(18), 800),
        Rung(Sampling(28), 1000),
        Rung(Sampling(45), 1200),
        Rung(Sampling(72), 1400),
        Rung(Sampling(125), 1600),
        Rung(Sampling(230), 1800),
        Rung(Sampling(440), 2000),
        Rung(Sampling(900), 2200),
        Rung(Sampling(1800), 2400),
    ),
)
BY_NETWORK = Ladder(
    "go",
    (
        Rung(Imitating("30k", 1, 1.8), 605, "27k"),
        Rung(Imitating("27k", 1, 1.22), 920, "17k"),
        Rung(Imitating("22k", 1, 0.93), 1100, "13k"),
        Rung(Imitating("17k", 1.12, 0.85), 1230, "11k"),
        Rung(Imitating("10k", 1.47, 0.83), 1425, "7k"),
        Rung(Imitating("5k", 2, 0.8), 1635, "4k"),
        Rung(Imitating("1k", 4.5, 0.8), 1815, "2k"),
        Rung(Imitating("4d", 11, 0.85), 1995, "1d"),
        Rung(Sampling(100), 2200, "4d"),
        Rung(Sampling(450), 2435, "6d"),
    ),
    board=(9, 9),
    spare=BY_PLAYOUTS,
)
LADDERS = BY_NETWORK, BY_PLAYOUTS
