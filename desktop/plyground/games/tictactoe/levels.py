"""The levels of the larger boards, set by matches of five in a row on 15x15."""

from plyground.games.ladder import Ladder, Looking, Rung

RUNGS = (
    Rung(Looking(1.3, 0.25), 600),
    Rung(Looking(1.93, 0.1), 800),
    Rung(Looking(2.04, 0.02), 1000),
    Rung(Looking(2.125, 0.02), 1200),
    Rung(Looking(2.27, 0.02), 1400),
    Rung(Looking(2.5, 0.02), 1600),
    Rung(Looking(2.76, 0.02), 1800),
    Rung(Looking(1), 2000),
    Rung(Looking(3), 2200),
    Rung(Looking(9, nodes=200_000), 2400),
)
LADDERS = (Ladder("tictactoe", RUNGS),)
