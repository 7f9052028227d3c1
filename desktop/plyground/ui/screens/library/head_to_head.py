"""The dialog with the user's wins, draws and losses against each machine."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from plyground.records.library.store import HeadToHead
from plyground.ui import captions
from plyground.ui.boards import view_for
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Box, Control, Dialog, Frame
from plyground.ui.kit.buttons import tinted
from plyground.ui.kit.theme import BODY, GAP, SMALL, STRONG

ROW = 52
FIGURE = 56


@dataclass(eq=False)
class HeadToHeadDialog(Dialog):
    title = N_("Your record")
    width = 620
    scores: list[HeadToHead]
    choose: Callable[[HeadToHead], object]

    def body(self, frame: Frame, column: Box) -> None:
        theme = frame.theme
        if not self.scores:
            frame.paragraph(_("Finish a game against the machine, and it counts here."), column)
            return
        heads = column.take_top(SMALL.line).inset(GAP, 0).take_right(3 * FIGURE).columns(3, 0)
        for box, head in zip(heads, (_("Wins"), _("Draws"), _("Losses")), strict=True):
            frame.text(head, box, SMALL, theme.muted, "right")
        for index, score in enumerate(self.scores):
            row, (name, detail) = column.take_top(ROW), captions.machine(score.opponent)
            choose = partial(self.choose, score)
            state = frame.add(Control(name, row.inset(0, 2), f"rival {index}", activate=choose))
            if state.hovered:
                frame.fill(row.inset(0, 2), tinted(frame, theme.panel, state))
            row = row.centred(row.w - 2 * GAP, BODY.line + SMALL.line)
            figures = row.take_right(3 * FIGURE, GAP).columns(3, 0)
            for box, figure in zip(figures, score[2:], strict=True):
                frame.text(f"{figure:,}", box, STRONG, None if figure else theme.muted, "right")
            frame.text(name, row.take_top(BODY.line), STRONG)
            about = " · ".join(filter(None, (_(view_for(score.kind).title), detail)))
            frame.text(about, row, SMALL, theme.muted)
