"""The levels of the larger boards, set by matches of five in a row on 15x15."""

from plyground.games.ladder import Ladder, Looking, Rung

RUNGS = (
    Rung(Looking(1.3, 0.25), 600),
    Rung(Looking(1.93, 0.1), 795),
    Rung(Looking(2.04, 0.02), 1080),
    Rung(Looking(2.125, 0.02), 1405),
    Rung(Looking(2.27, 0.02), 1755),
    Rung(Looking(2.5, 0.02), 2010),
    Rung(Looking(2.76, 0.02), 2305),
    Rung(Looking(1), 2570),
    Rung(Looking(3), 2775),
    Rung(Looking(9, nodes=200_000), 2980),
)
LADDERS = (Ladder("tictactoe", RUNGS),)
