"""Go's levels. The ranks follow from the ratings; docs/levels.md has the method."""

from plyground.games.ladder import Imitating, Ladder, Rung, Sampling
from plyground.games.position import Position

NETWORK_SIZE = 9
BY_PLAYOUTS = Ladder(
    "go, other boards",
    (
        Rung(Sampling(1), 600),
        Rung(Sampling(4), 800),
        Rung(Sampling(10), 1000),
        Rung(Sampling(25), 1200),
        Rung(Sampling(50), 1400),
        Rung(Sampling(100), 1600),
        Rung(Sampling(200), 1800),
        Rung(Sampling(400), 2000),
        Rung(Sampling(900), 2200),
        Rung(Sampling(2000), 2400),
    ),
)
BY_NETWORK = Ladder(
    "go",
    (
        Rung(Imitating("30k", 1, 1.3), 600, "27k"),
        Rung(Imitating("25k", 1, 1.05), 800, "20k"),
        Rung(Imitating("20k", 1, 0.85), 1000, "15k"),
        Rung(Imitating("15k", 1.25, 0.85), 1200, "11k"),
        Rung(Imitating("10k", 1.6, 0.82), 1400, "7k"),
        Rung(Imitating("5k", 2, 0.8), 1550, "5k"),
        Rung(Imitating("1k", 4.5, 0.8), 1800, "1k"),
        Rung(Imitating("4d", 11, 0.85), 2000, "2d"),
        Rung(Sampling(100), 2200, "4d"),
        Rung(Sampling(500), 2400, "6d"),
    ),
    BY_PLAYOUTS,
)


def ladder(position: Position) -> Ladder:
    return BY_NETWORK if position.rows == NETWORK_SIZE else BY_PLAYOUTS
