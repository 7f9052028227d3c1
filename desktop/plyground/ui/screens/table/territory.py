"""The estimate of who will own each point. The board shows it while this tab is open."""

from plyground.games import Side
from plyground.games.scoring import Estimate
from plyground.play.session import Session
from plyground.ui.i18n import _, ngettext
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box
from plyground.ui.kit.theme import BODY, GAP, SMALL, STRONG
from plyground.ui.screens.table.narration import side_name


def territory_tab(
    session: Session, estimate: Estimate | None, frame: Frame, column: Box, height: float
) -> None:
    theme = frame.theme
    if estimate is None:
        frame.paragraph(_("Estimating…"), column, BODY, theme.muted)
        return
    frame.paragraph(_standing(session, estimate.lead), column, STRONG)
    column.take_top(GAP / 2)
    legend = _("A square shows who is likely to own a point. The larger it is, the surer.")
    source = (
        _("The network made this estimate. It includes the komi.")
        if estimate.is_learned
        else _("Quick random games made this estimate. It includes the komi.")
    )
    for text in (legend, source):
        frame.paragraph(text, column, SMALL, theme.muted)
        column.take_top(GAP / 2)


def _standing(session: Session, lead: float) -> str:
    if not (points := abs(round(lead))):
        return _("The game is about even.")
    side = side_name(session.controller, Side.FIRST if lead > 0 else Side.SECOND)
    text = ngettext(
        "{side} leads by about {count} point.", "{side} leads by about {count} points.", points
    )
    return text.format(side=side, count=points)
