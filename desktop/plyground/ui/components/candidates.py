"""The table of a search's candidate moves."""

from collections.abc import Callable
from functools import partial

from plyground.games import Position
from plyground.search import SearchResult
from plyground.ui import words
from plyground.ui.kit import Box, Control, Frame
from plyground.ui.kit.buttons import tinted
from plyground.ui.kit.theme import GAP, SMALL, SMALL_STRONG, mix

ROW, TALL_ROW = 23, 30
BAR = 8
LONGEST_LINE = 8


def candidate_rows(
    frame: Frame,
    column: Box,
    position: Position,
    result: SearchResult,
    count: int,
    with_replies: bool = True,
    choose: Callable[[int], object] | None = None,
    chosen: int | None = None,
) -> None:
    """Draws the best `count` candidates. A click calls `choose` with the row's index."""
    theme, candidates = frame.theme, result.candidates[:count]
    most = max(1, *(candidate.nodes for candidate in candidates))
    for rank, candidate in enumerate(candidates):
        row = column.take_top(TALL_ROW if choose else ROW)
        name = words.move_name(position, candidate.move)
        if choose is not None:
            pick = partial(choose, rank)
            control = Control(name, row.inset(0, 1), f"candidate {rank}", activate=pick)
            face = mix(theme.panel, theme.accent, 0.22) if rank == chosen else theme.panel
            frame.fill(control.box, tinted(frame, face, frame.add(control, ring=None)))
            if frame.controls.focus == control.key:
                frame.outline(control.box, theme.text)
            row = row.inset(GAP, 0)
        move, value, bar, nodes, line = row.columns((2.4, 3, 4, 3, 6))
        if with_replies:
            replies = [words.move_name(position, reply) for reply in candidate.line[:LONGEST_LINE]]
            while frame.width(" ".join(replies), SMALL) > line.w - GAP:
                replies.pop()
            frame.text(" ".join(replies), line.inset(GAP / 2, 0), SMALL, theme.muted)
        else:
            bar.w, nodes.right = bar.w + line.w + GAP, line.right
        frame.text(name, move, SMALL_STRONG)
        frame.text(words.win_rate(candidate), value, SMALL, align="right")
        track = bar.centred(bar.w - GAP, BAR)
        frame.fill(track, theme.background)
        track.w = max(track.w * candidate.nodes / most, BAR)
        frame.fill(track, theme.muted if rank else theme.accent)
        frame.text(words.short_number(candidate.nodes), nodes, SMALL, theme.muted, "right")
