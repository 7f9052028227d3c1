"""The graph of how the machines have rated the game."""

from plyground.games import Side
from plyground.play.sitting import Sitting
from plyground.play.table import Table
from plyground.players import PLAYERS
from plyground.ui.boards import view_for
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import Colour
from plyground.ui.screens.chances import Curve, chances_graph

SPAN_STEP = 10
"""Plies. The width stands for a whole number of these, so the curve is not rescaled every move."""


def judges(table: Table) -> list[Side]:
    """The sides that search, and so have an opinion."""
    return [side for side in Side if PLAYERS[table.seats[side].name].has_opinions]


def line_style(frame: Frame, sitting: Sitting, side: Side) -> tuple[Colour, bool]:
    """The colour of a side's curve, and whether it is dashed. A player keeps it for a series."""
    if len(judges(sitting.table)) == 1:
        return frame.theme.accent, False
    is_a = side is sitting.pairing.a_side
    return (frame.theme.accent, False) if is_a else (frame.theme.rival, True)


def value_graph(frame: Frame, column: Box, sitting: Sitting, room: float) -> None:
    table, line = sitting.table, sitting.table.line
    curves = [
        Curve(
            {
                ply: turn.thought.value * side.sign
                for ply, turn in enumerate(line.turns, start=1)
                if turn.side is side and turn.thought is not None and turn.thought.candidates
            },
            *line_style(frame, sitting, side),
        )
        for side in judges(table)
    ]
    view, span = view_for(table.position.spec), (len(line.turns) // SPAN_STEP + 1) * SPAN_STEP
    chances_graph(frame, column, room, view, curves, span, line.cursor, table.seek)
