"""The cards that show each side's player, status and count."""

from collections.abc import Sequence

from plyground.games import Side
from plyground.records.tree import GameTree
from plyground.search.limits import Clock
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.boards.painter import side_token
from plyground.ui.components.board_layout import SPACE
from plyground.ui.i18n import _, ngettext
from plyground.ui.kit import Box, Frame
from plyground.ui.kit.theme import FIGURE, GAP, NAME, PAD, PANEL_CORNER, SMALL, STRONG, mix

CARD, LOW_CARD = 72, 58
LOW_PANEL = 620
"""A side panel lower than this gets the low cards."""
CLOCK, STRIP = 84, 50
TOKEN, SMALL_TOKEN = 32, 22


def player_cards(
    frame: Frame,
    column: Box,
    tree: GameTree,
    texts: Sequence[tuple[str, str]],
    turn: Side | None,
    clocks: Sequence[Clock | None] = (None, None),
) -> None:
    """Draws both cards at the top of `column`. `texts` has each side's name and status."""
    height = CARD if column.h >= LOW_PANEL else LOW_CARD
    boxes = column.take_top(2 * height + GAP, SPACE).rows(2)
    for side, box, (name, status), clock in zip(Side, boxes, texts, clocks, strict=True):
        if clock is not None:
            _clock(frame, box.take_right(CLOCK, GAP / 2), clock, side is turn)
        _card(frame, box, tree, side, name, status, side is turn)


def _clock(frame: Frame, box: Box, clock: Clock, has_turn: bool) -> None:
    theme, is_low = frame.theme, is_running_out(clock)
    tint = theme.danger if is_low else theme.accent
    frame.fill(box, mix(theme.panel, tint, 0.22 * has_turn), PANEL_CORNER)
    periods = ngettext("{count} period", "{count} periods", clock.periods)
    below = periods.format(count=clock.periods) if clock.periods else ""
    row = box.centred(box.w, NAME.line + SMALL.line * bool(below))
    ink = theme.danger if is_low else theme.text if has_turn else theme.muted
    frame.text(words.clock_time(clock.seconds), row.take_top(NAME.line), NAME, ink, "centre")
    frame.text(below if clock.stones else below and f"+{below}", row, SMALL, theme.muted, "centre")


def is_running_out(clock: Clock) -> bool:
    """Whether a reading shows the last seconds of a period, or of a game without any."""
    return clock.seconds < words.LAST_SECONDS and bool(clock.stones or not clock.periods)


def _card(
    frame: Frame, box: Box, tree: GameTree, side: Side, name: str, status: str, has_turn: bool
) -> None:
    theme, view, counts = frame.theme, view_for(tree.position.spec), tree.counts
    frame.panel(box)
    if has_turn:
        frame.outline(box, theme.accent, PANEL_CORNER)
    row = box.centred(box.w - 2 * PAD - GAP / 2, NAME.line + SMALL.line)
    side_token(frame, row.take_left(TOKEN, PAD), view, side)
    if counts is not None:
        count = counts[side is Side.SECOND]
        label = view.count_name(count)
        corner = row.take_right(max(frame.width(label, SMALL), frame.width("888", FIGURE)), GAP)
        frame.text(str(count), corner.take_top(NAME.line), FIGURE, align="right")
        frame.text(label, corner, SMALL, theme.muted, "right")
    top = row.take_top(NAME.line if status else row.h)
    if frame.width(name, NAME) > top.w:  # The end of a name is what sets it apart.
        name = name.rpartition(" · ")[2]
    frame.text(name, top.take_left(min(frame.width(name, NAME), top.w), GAP), NAME)
    if name != view.side_name(side) and frame.width(view.side_name(side), SMALL) <= top.w:
        frame.text(view.side_name(side), top, SMALL, theme.muted)
    frame.text_parts(status, row, SMALL, theme.accent if has_turn else theme.muted)


def player_strip(
    frame: Frame, column: Box, tree: GameTree, texts: Sequence[tuple[str, str]]
) -> None:
    """Draws both players side by side, at the top of `column`. The one to move is outlined."""
    theme, view, counts = frame.theme, view_for(tree.position.spec), tree.counts
    boxes = column.take_top(STRIP, GAP).columns(2)
    for side, box, (name, detail) in zip(Side, boxes, texts, strict=True):
        frame.panel(box)
        if side is tree.position.to_move:
            frame.outline(box, theme.accent, PANEL_CORNER)
        row = box.inset(GAP * 1.5, (STRIP - 2 * SMALL.line) / 2)
        side_token(frame, row.take_left(SMALL_TOKEN, GAP * 1.5), view, side)
        if counts is not None:
            count = counts[side is Side.SECOND]
            counted = _("{count} {things}").format(count=count, things=view.count_name(count))
            detail = " · ".join(filter(None, (counted, detail)))
        frame.text(name, row.take_top(SMALL.line if detail else row.h), STRONG)
        frame.text_parts(detail, row, SMALL, theme.muted)
