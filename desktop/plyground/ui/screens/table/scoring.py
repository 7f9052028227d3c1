"""The tabs about territory: the count at the end of a game, and the estimate before it."""

from collections.abc import Sequence

from plyground.games import Outcome, Side
from plyground.games.scoring import Estimate, Item
from plyground.play.controller import GameController
from plyground.play.session import Session
from plyground.ui.boards import view_for
from plyground.ui.i18n import N_, _, ngettext
from plyground.ui.kit import Box, Frame
from plyground.ui.kit.theme import BODY, GAP, SMALL_STRONG, STRONG, Style
from plyground.ui.screens.table.narration import side_name

ROWS = (22, 32)
"""The least and the greatest height of a row."""
ITEMS = {
    Item.TERRITORY: N_("Territory"),
    Item.STONES: N_("Living stones"),
    Item.PRISONERS: N_("Prisoners and dead stones"),
    Item.HANDICAP: N_("For the handicap"),
    Item.KOMI: N_("Komi"),
}


def count_tab(session: Session, frame: Frame, column: Box) -> None:
    controller, theme = session.controller, frame.theme
    if (count := controller.count) is None:
        frame.paragraph(_("Looking for dead stones…"), column, BODY, theme.muted)
        return
    if controller.is_counting:
        frame.paragraph(_counted_lead(session, count.outcome), column, STRONG)
        if controller.unsettled:
            offer = _("Stones marked ? are not settled. Resume play to decide them.")
            frame.paragraph(offer, column, SMALL_STRONG, theme.accent)
        frame.note(_advice(controller), column)
        column.take_top(GAP / 2)
    share = (column.h - 1) // (len(count.items) + 2)
    row = max(ROWS[0], min(share, ROWS[1]))
    names = [side_name(controller, side) for side in Side]
    _row(frame, column.take_top(row), "", names, SMALL_STRONG)
    for item, points in count.items.items():
        _row(frame, column.take_top(row), _(ITEMS[item]), [f"{p:g}" for p in points], BODY)
    frame.fill(column.take_top(1), theme.raised, 0)
    _row(frame, column.take_top(row), _("Total"), [f"{p:g}" for p in count.totals], STRONG)


def _advice(controller: GameController) -> str:
    position = controller.position
    if (scorer := position.game.scorer) and not scorer.removes_dead(position):
        return _("Under these rules, every stone on the board is alive.")
    return _("Faint stones are dead. Click a group if you disagree.")


def _counted_lead(session: Session, outcome: Outcome) -> str:
    winner, margin = outcome.winner, outcome.margin
    if winner is None or margin is None:
        return _("The count is level.")
    view = view_for(session.start.spec)
    lead = _("{side} leads {by_margin}.")
    return lead.format(side=view.side_name(winner), by_margin=view.margin_name(abs(margin)))


def _row(frame: Frame, row: Box, label: str, figures: Sequence[str], style: Style) -> None:
    name, *boxes = row.columns((3.4, 1, 1))
    frame.text(label, name, style, None if style.bold else frame.theme.muted)
    for box, figure in zip(boxes, figures, strict=True):
        frame.text(figure, box, style, align="right")


def estimate_tab(session: Session, estimate: Estimate | None, frame: Frame, column: Box) -> None:
    """Draws the estimated lead. The board shows each point's owner while this tab is open."""
    if estimate is None:
        frame.paragraph(_("Estimating…"), column, BODY, frame.theme.muted)
        return
    frame.paragraph(_estimated_lead(session, estimate.lead), column, STRONG)
    column.take_top(GAP / 2)
    legend = _("A square shows who is likely to own a point. The larger it is, the surer.")
    source = _("Quick random games made this estimate. It includes the komi.")
    if estimate.is_learned:
        source = _("The network made this estimate. It includes the komi.")
    for text in (legend, source):
        frame.note(text, column)
        column.take_top(GAP / 2)


def _estimated_lead(session: Session, lead: float) -> str:
    if not (points := abs(round(lead))):
        return _("The game is about even.")
    side = side_name(session.controller, Side.FIRST if lead > 0 else Side.SECOND)
    text = ngettext(
        "{side} leads by about {count} point.", "{side} leads by about {count} points.", points
    )
    return text.format(side=side, count=points)
