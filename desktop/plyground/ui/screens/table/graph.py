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


def searching_sides(controller: GameController) -> list[Side]:
    """The sides that have a search, and so give values."""
    return [side for side in Side if PLAYERS[controller.lineup.specs[side].name].gives_candidates]


def line_style(frame: Frame, session: Session, side: Side) -> tuple[Colour, bool]:
    """The colour of a side's curve, and whether it is dashed. A player keeps it for a series."""
    if len(searching_sides(session.controller)) == 1:
        return frame.theme.accent, False
    is_a = side is session.pairing.a_side
    return (frame.theme.accent, False) if is_a else (frame.theme.secondary, True)


def value_graph(frame: Frame, column: Box, session: Session, room: float) -> None:
    controller, tree = session.controller, session.controller.tree
    curves = [
        Curve(
            {
                ply: node.analysis.value * side.sign
                for ply, node in enumerate(tree.line)
                if node.side is side and node.analysis and node.analysis.candidates
            },
            *line_style(frame, session, side),
        )
        for side in searching_sides(controller)
    ]
    view = view_for(controller.position.spec)
    span = ((len(tree.line) - 1) // SPAN_STEP + 1) * SPAN_STEP
    win_rate_graph(frame, column, room, view, curves, span, tree.cursor, controller.seek)
