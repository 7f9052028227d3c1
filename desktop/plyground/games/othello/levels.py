"""Othello's levels, set by matches on 8x8."""

from plyground.games.ladder import Ladder, Looking, Rung

RUNGS = (
    Rung(Looking(1, 0.45), 600),
    Rung(Looking(1, 0.16), 740),
    Rung(Looking(1.5, 0.09), 930),
    Rung(Looking(2, 0.06), 1145),
    Rung(Looking(2, 0.06, is_learned=True), 1350),
    Rung(Looking(2.65, 0.04, is_learned=True), 1525),
    Rung(Looking(3.5, 0.02, is_learned=True), 1710),
    Rung(Looking(4.7, is_learned=True), 1905),
    Rung(Looking(6.6, is_learned=True), 2095),
    Rung(Looking(9, is_learned=True, proof=3_000_000), 2365),
)
LADDERS = (Ladder("othello", RUNGS),)
