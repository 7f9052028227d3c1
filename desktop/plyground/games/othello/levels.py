"""Othello's levels, set by matches on 8x8."""

from plyground.games.ladder import Ladder, Looking, Rung

RUNGS = (
    Rung(Looking(1, 0.45), 600),
    Rung(Looking(1, 0.16), 800),
    Rung(Looking(1.5, 0.09), 1000),
    Rung(Looking(2, 0.06), 1200),
    Rung(Looking(2, 0.06, is_learned=True), 1400),
    Rung(Looking(2.65, 0.04, is_learned=True), 1600),
    Rung(Looking(3.5, 0.02, is_learned=True), 1800),
    Rung(Looking(4.7, is_learned=True), 2000),
    Rung(Looking(6.6, is_learned=True), 2200),
    Rung(Looking(9, is_learned=True, proof=3_000_000), 2400),
)
LADDERS = (Ladder("othello", RUNGS),)
