"""Isolation's levels, set by matches with queens on 5x5."""

from plyground.games.ladder import Ladder, Looking, Rung

RUNGS = (
    Rung(Looking(1.31, 0.39), 600),
    Rung(Looking(2, 0.19), 735),
    Rung(Looking(2.44, 0.14), 865),
    Rung(Looking(2.88, 0.11), 1000),
    Rung(Looking(3.48, 0.08), 1135),
    Rung(Looking(4.5, 0.05), 1275),
    Rung(Looking(5.69, 0.04), 1395),
    Rung(Looking(6.3), 1545),
    Rung(Looking(9.2), 1655),
    Rung(Looking(12, proof=6_000_000), 1815),
)
LADDERS = (Ladder("isolation", RUNGS),)
