"""The tab with each machine's last search, and the graph of their values over the game."""

from collections.abc import Iterator

from plyground.games import Side
from plyground.play.controller import GameController
from plyground.play.session import Session
from plyground.players import PLAYERS, SearchResult
from plyground.players.evaluations import evaluation_of
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.components.candidates import ROW, candidate_rows
from plyground.ui.components.charts import Curve, stroke, win_rate_graph
from plyground.ui.i18n import _
from plyground.ui.kit import Box, Frame, sprites
from plyground.ui.kit.theme import GAP, SMALL, SMALL_STRONG, Colour
from plyground.ui.screens.table.narration import side_name

SWATCH = 22
MAX_CANDIDATES = 5
NOTHING = "–"
SPAN_STEP = 10
"""The graph's width is a multiple of this many plies, so that it is not rescaled every move."""


def thinking_tab(session: Session, frame: Frame, column: Box) -> None:
    value_graph(frame, column, session, min(column.h * 0.34, column.h - 5 * ROW))
    _figures(session, frame, column)
    latest = next((search for _side, search in _searches(session)), None)
    if latest and latest.solver_nodes:
        frame.note(
            _("The solver visited {count} of those positions.").format(
                count=words.short_number(latest.solver_nodes)
            ),
            column,
        )
    elif latest and latest.kept_nodes:
        frame.note(
            _("The visits include {count} from the move before.").format(
                count=words.short_number(latest.kept_nodes)
            ),
            column,
        )
    rows = int((column.h - 2 * GAP - 1) // ROW) - 2
    if rows >= 2:
        _candidates(session, frame, column, min(rows, MAX_CANDIDATES))


def _figures(session: Session, frame: Frame, column: Box) -> None:
    controller, muted = session.controller, frame.theme.muted
    sides = searching_sides(controller)
    kinds = {side: evaluation_of(controller.lineup.specs[side], session.start) for side in sides}
    headings = ["", _("Search"), _("Search speed"), _("Its own chances")]
    headings += [_("Evaluation")] * any(kinds.values())
    labels, *columns = column.take_top(len(headings) * ROW).columns([1] + [1.1] * len(sides))
    for heading, box in zip(headings, labels.rows(len(headings), 0), strict=True):
        frame.text(heading, box, SMALL, muted)
    for side, figures in zip(sides, columns, strict=True):
        head, name = figures.take_top(ROW), side_name(controller, side)
        frame.text(name, head.take_right(frame.width(name, SMALL_STRONG), GAP), SMALL_STRONG)
        swatch = frame.pixels(head.take_right(SWATCH))
        path = f"M2 {swatch.h // 2}H{swatch.w - 2}"
        shape = stroke(frame, path, *line_style(frame, session, side))
        frame.display_list.blit(sprites.svg(shape, swatch.w, swatch.h), swatch.topleft)
        own = (search for mover, search in _searches(session) if mover is side)
        for text in _figures_of(next(own, None)):
            frame.text(text, figures.take_top(ROW), SMALL, align="right")
        if kind := kinds[side]:
            frame.text(_(words.EVALUATIONS[kind]), figures.take_top(ROW), SMALL, align="right")


def _candidates(session: Session, frame: Frame, column: Box, count: int) -> None:
    controller, theme = session.controller, frame.theme
    latest = next((each for each in _searches(session) if each[1].candidates), None)
    if latest is None:
        return
    side, search = latest
    frame.fill(column.take_top(GAP + 1, GAP).take_bottom(1), theme.raised, 0)
    title = _("Moves that {side} weighed").format(side=side_name(controller, side))
    frame.text(title, column.take_top(ROW), SMALL, theme.muted)
    # Against a person, the replies that the machine expects would be hints.
    candidate_rows(frame, column, controller.position, search, count, not controller.humans)


def _searches(session: Session) -> Iterator[tuple[Side, SearchResult]]:
    """Each search up to the cursor, with its side: first the running one, then backwards."""
    controller = session.controller
    if controller.to_move and controller.progress:
        yield controller.to_move, controller.progress
    for node in controller.tree.line[controller.tree.cursor :: -1]:
        if node.side and node.analysis:
            yield node.side, node.analysis


def _figures_of(search: SearchResult | None) -> tuple[str, str, str]:
    if search is None:
        return NOTHING, NOTHING, NOTHING
    rate = words.short_number(search.nodes / max(search.seconds, 1e-6))
    if search.depth is None:
        size, speed = words.simulations(search.nodes), _("{count} / s")
    else:
        size, speed = _("depth {depth}").format(depth=search.depth), _("{count} positions / s")
    return size, speed.format(count=rate), words.percent(search.value)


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
    curves = []
    for side in searching_sides(controller):
        searches = {ply: node.analysis for ply, node in enumerate(tree.line) if node.side is side}
        values = {ply: s.value * side.sign for ply, s in searches.items() if s and s.candidates}
        curves.append(Curve(values, *line_style(frame, session, side)))
    view = view_for(controller.position.spec)
    span = ((len(tree.line) - 1) // SPAN_STEP + 1) * SPAN_STEP
    win_rate_graph(frame, column, room, view, curves, span, tree.cursor, controller.seek)
