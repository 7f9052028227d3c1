"""The graph of how the machines have rated the game."""

from plyground.games import Side
from plyground.play.controller import GameController
from plyground.play.session import Session
from plyground.players import PLAYERS
from plyground.ui.boards import view_for
from plyground.ui.components.charts import Curve, win_rate_graph
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import Colour

SPAN_STEP = 10
"""Plies. The width stands for a whole number of these, so the curve is not rescaled every move."""


def judges(controller: GameController) -> list[Side]:
    """The sides that search, and so have an opinion."""
    return [side for side in Side if PLAYERS[controller.seats[side].name].has_opinions]


def line_style(frame: Frame, session: Session, side: Side) -> tuple[Colour, bool]:
    """The colour of a side's curve, and whether it is dashed. A player keeps it for a series."""
    if len(judges(session.controller)) == 1:
        return frame.theme.accent, False
    is_a = side is session.pairing.a_side
    return (frame.theme.accent, False) if is_a else (frame.theme.secondary, True)


def value_graph(frame: Frame, column: Box, session: Session, room: float) -> None:
    controller, line = session.controller, session.controller.line
    curves = [
        Curve(
            {
                ply: turn.thought.value * side.sign
                for ply, turn in enumerate(line.turns, start=1)
                if turn.side is side and turn.thought is not None and turn.thought.candidates
            },
            *line_style(frame, session, side),
        )
        for side in judges(controller)
    ]
    view, span = view_for(controller.position.spec), (len(line.turns) // SPAN_STEP + 1) * SPAN_STEP
    win_rate_graph(frame, column, room, view, curves, span, line.cursor, controller.seek)
