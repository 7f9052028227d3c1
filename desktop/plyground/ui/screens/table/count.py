"""The count at the end of a game, item by item."""

from collections.abc import Sequence

from plyground.games import Side
from plyground.games.scoring import Item
from plyground.play.session import Session
from plyground.ui.boards import view_for
from plyground.ui.i18n import N_, _
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import BODY, GAP, SMALL, SMALL_STRONG, STRONG, Style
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


def count_tab(session: Session, frame: Frame, column: Box, height: float) -> None:
    controller, theme = session.controller, frame.theme
    if (count := controller.count) is None:
        frame.paragraph(_("Looking for dead stones…"), column, BODY, theme.muted)
        return
    top = column.y
    if controller.is_counting:
        frame.paragraph(
            _standing(session, count.outcome.winner, count.outcome.margin), column, STRONG
        )
        advice = _("Faint stones are dead. Click a group if you disagree.")
        frame.paragraph(advice, column, SMALL, theme.muted)
        column.take_top(GAP / 2)
    share = (height - (column.y - top) - 1) // (len(count.items) + 2)
    row = max(ROWS[0], min(share, ROWS[1]))
    names = [side_name(controller, side) for side in Side]
    _row(frame, column.take_top(row), "", names, SMALL_STRONG)
    for item, points in count.items.items():
        _row(frame, column.take_top(row), _(ITEMS[item]), [f"{p:g}" for p in points], BODY)
    frame.fill(column.take_top(1), theme.raised, 0)
    _row(frame, column.take_top(row), _("Total"), [f"{p:g}" for p in count.totals], STRONG)


def _standing(session: Session, winner: Side | None, margin: float | None) -> str:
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
