"""Go's levels. The ranks follow from the ratings; docs/internals/levels.md has the method."""

from dataclasses import replace

from plyground.games.levels import Level, LevelSet, MonteCarlo, RankImitation, Strategy
from plyground.games.ranks import rank_of

OTHER_BOARDS = "go, other boards"
"""The name under which a user has one rating for 19x19 and the unusual boards."""
PLAYOUTS = tuple(map(MonteCarlo, (1, 18, 28, 45, 72, 125, 230, 440, 900, 1800)))


def _ranked(name: str, size: int, *levels: tuple[Strategy, int]) -> LevelSet:
    ranked = (Level(strategy, rating, rank_of(rating)) for strategy, rating in levels)
    return LevelSet(name, tuple(ranked), (size, size), PLAYOUTS)


ON_9X9 = _ranked(
    "go",
    9,
    (RankImitation("30k", 1, 1.8), 605),
    (RankImitation("27k", 1, 1.22), 925),
    (RankImitation("22k", 1, 0.93), 1100),
    (RankImitation("17k", 1.12, 0.85), 1230),
    (RankImitation("10k", 1.47, 0.83), 1425),
    (RankImitation("5k", 2, 0.8), 1635),
    (RankImitation("1k", 4.5, 0.8), 1815),
    (RankImitation("4d", 11, 0.85), 1995),
    (MonteCarlo(100, is_learned=True), 2200),
    (MonteCarlo(450, is_learned=True), 2435),
)
ON_19X19 = _ranked(
    OTHER_BOARDS,
    19,
    (RankImitation("30k", 1, 1.9, 0.003), 745),
    (RankImitation("25k", 1, 1.5, 0.01), 895),
    (RankImitation("20k", 1, 1.2, 0.01), 1040),
    (RankImitation("15k", 1, 0.9, 0.01), 1165),
    (RankImitation("10k", 1.3, 0.7, 0.01), 1300),
    (RankImitation("5k", 2.5, 0.7, 0.01), 1535),
    (RankImitation("1k", 6, 0.8, 0.01), 1585),
    (MonteCarlo(30, is_learned=True), 1685),
    (MonteCarlo(120, is_learned=True), 1775),
    (MonteCarlo(480, is_learned=True), 1830),
)
ON_13X13 = replace(ON_19X19, name="go, 13x13", board=(13, 13), starts_from=OTHER_BOARDS)
ON_OTHER_BOARDS = replace(
    ON_19X19, board=None, levels=tuple(replace(each, rank="") for each in ON_19X19.levels)
)
"""The same levels with no ranks, which are not measured there."""
LEVEL_SETS = ON_9X9, ON_13X13, ON_19X19, ON_OTHER_BOARDS
