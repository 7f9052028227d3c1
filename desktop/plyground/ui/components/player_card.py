"""The card that shows a side's player, status and count."""

from plyground.games import Side
from plyground.ui.boards.painter import side_token
from plyground.ui.boards.view import BoardView
from plyground.ui.kit import Box, Frame
from plyground.ui.kit.theme import FIGURE, GAP, NAME, PAD, PANEL_CORNER, SMALL

CARD, LOW_CARD = 72, 58
LOW_PANEL = 620
"""A side panel lower than this gets the low cards."""
TOKEN = 32


def card_boxes(column: Box) -> list[Box]:
    """Takes room for both cards from the top of `column`."""
    height = CARD if column.h >= LOW_PANEL else LOW_CARD
    return column.take_top(2 * height + GAP).rows(2)


def player_card(
    frame: Frame,
    box: Box,
    view: BoardView,
    side: Side,
    name: str,
    status: str,
    counts: tuple[int, int] | None,
    has_turn: bool,
) -> None:
    theme = frame.theme
    frame.panel(box)
    if has_turn:
        frame.outline(box, theme.accent, PANEL_CORNER)
    row = box.centred(box.w - 2 * PAD - GAP / 2, NAME.line + SMALL.line)
    side_token(frame, row.take_left(TOKEN, PAD), view, side)
    if counts is not None:
        count = counts[side is Side.SECOND]
        label = view.count_name(count)
        tally = row.take_right(max(frame.width(label, SMALL), frame.width("888", FIGURE)), GAP)
        frame.text(str(count), tally.take_top(NAME.line), FIGURE, align="right")
        frame.text(label, tally, SMALL, theme.muted, "right")
    top = row.take_top(NAME.line if status else row.h)
    frame.text(name, top.take_left(min(frame.width(name, NAME), top.w), GAP), NAME)
    if name != view.side_name(side) and frame.width(view.side_name(side), SMALL) <= top.w:
        frame.text(view.side_name(side), top, SMALL, theme.muted)
    frame.text_parts(status, row, SMALL, theme.accent if has_turn else theme.muted)
