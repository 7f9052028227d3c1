"""The table of a search's candidate moves."""

from collections.abc import Callable, Sequence
from functools import partial

from plyground.games import Position
from plyground.search import Candidate, SearchResult
from plyground.ui import words
from plyground.ui.i18n import _
from plyground.ui.kit import Box, Control, Frame
from plyground.ui.kit.buttons import tinted
from plyground.ui.kit.theme import GAP, SMALL, SMALL_STRONG, mix

ROW, TALL_ROW = 23, 28
BAR = 8
LONGEST_LINE = 8
MOVE, FIGURE, CHANCES, EFFORT = 40, 88, 70, 100
"""The widths of the columns. The replies get the rest, if that is worth having."""
MIN_REPLIES = 56


def candidate_rows(
    frame: Frame,
    column: Box,
    position: Position,
    result: SearchResult,
    count: int,
    with_replies: bool = True,
    choose: Callable[[int], object] | None = None,
    chosen: int | None = None,
) -> Candidate | None:
    """Draws the headings and the best `count` candidates, and returns any that is pointed at.

    A click calls `choose` with the row's index.
    """
    theme, candidates, pointed_at = frame.theme, result.candidates[:count], None
    grading, inset = position.game.grading, GAP if choose else 0
    has_leads = any(each.lead is not None for each in candidates)
    headings = {
        "move": _("Move"),
        "figure": _(words.UNITS[grading.unit]) if grading and has_leads else _("Result"),
        "chances": _("Chances"),
        "effort": _("Simulations") if result.depth is None else _("Positions"),
        "replies": _("Replies"),
    }
    has_figures = has_leads or any(each.is_proven for each in candidates)
    cells = partial(_cells, has_figures=has_figures, with_replies=with_replies)
    for key, box in cells(column.take_top(ROW).inset(inset, 0)).items():
        frame.text(
            headings[key],
            box,
            SMALL,
            theme.muted,
            "left" if key in ("move", "replies") else "right",
        )
    most = max(1, *(candidate.nodes for candidate in candidates))
    for rank, candidate in enumerate(candidates):
        row = column.take_top(TALL_ROW if choose else ROW)
        name = words.move_name(position, candidate.move)
        if choose is not None:
            control = Control(
                name, row.inset(0, 1), f"candidate {rank}", activate=partial(choose, rank)
            )
            state = frame.add(control, ring=None)
            face = mix(theme.panel, theme.accent, 0.22) if rank == chosen else theme.panel
            frame.fill(control.box, tinted(frame, face, state))
            if state.focused:
                frame.outline(control.box, theme.text)
            pointed_at = candidate if state.hovered or state.focused else pointed_at
        boxes = cells(row.inset(inset, 0))
        frame.text(name, boxes["move"], SMALL_STRONG)
        if has_figures and (candidate.is_proven or candidate.lead is not None):
            frame.text(
                words.outlook(candidate, result), boxes["figure"], SMALL_STRONG, align="right"
            )
        frame.text(words.win_rate(candidate), boxes["chances"], SMALL, align="right")
        _effort(frame, boxes["effort"], candidate.nodes, most, is_best=not rank)
        if "replies" in boxes:
            _replies(frame, boxes["replies"], position, candidate.line)
    return pointed_at


def _cells(row: Box, has_figures: bool, with_replies: bool) -> dict[str, Box]:
    cells = {"move": row.take_left(MOVE)}
    if has_figures:
        cells["figure"] = row.take_left(FIGURE)
    cells["chances"] = row.take_left(CHANCES, GAP)
    if with_replies and row.w >= EFFORT + MIN_REPLIES:
        return cells | {"effort": row.take_left(EFFORT, 1.5 * GAP), "replies": row}
    return cells | {"effort": row}


def _effort(frame: Frame, box: Box, nodes: int, most: int, is_best: bool) -> None:
    theme = frame.theme
    figure = box.take_right(frame.width("8,888", SMALL) + GAP, GAP / 2)
    frame.text(words.short_number(nodes), figure, SMALL, theme.muted, "right")
    track = box.centred(box.w - GAP, BAR)
    frame.fill(track, theme.background)
    track.w = max(track.w * nodes / most, BAR)
    frame.fill(track, theme.accent if is_best else theme.muted)


def _replies(frame: Frame, box: Box, position: Position, line: Sequence[int]) -> None:
    replies = [words.move_name(position, reply) for reply in line[:LONGEST_LINE]]
    while frame.width(" ".join(replies), SMALL) > box.w:
        replies.pop()
    frame.text(" ".join(replies), box, SMALL, frame.theme.muted)
