"""The notice that an engine is starting."""

from typing import TypeGuard

from plyground.gtp.startup import Startup
from plyground.ui.i18n import _
from plyground.ui.kit import Box, Frame
from plyground.ui.kit.theme import BODY, GAP, SMALL

QUIET_SECONDS = 0.5
"""A start that takes less shows no notice, which would only flicker."""
REFRESH = 0.25
OUTPUT_LINES = 2


def is_worth_showing(startup: Startup | None, frame: Frame) -> TypeGuard[Startup]:
    """Whether an engine has been starting for a while. Frames are asked for as long as one is."""
    if startup is not None:
        frame.redraw_in(REFRESH)
    return startup is not None and startup.seconds >= QUIET_SECONDS


def draw_startup(frame: Frame, column: Box, startup: Startup) -> None:
    """Draws the engine's name, its time so far and its latest output."""
    seconds = int(startup.seconds)
    row, time = column.take_top(BODY.line, GAP / 2), f"{seconds // 60}:{seconds % 60:02}"
    frame.text(time, row.take_right(frame.width(time, SMALL), GAP), SMALL, frame.theme.muted)
    frame.text(_("{name} is starting…").format(name=startup.name), row)
    output = column.take_top(min(OUTPUT_LINES * SMALL.line, column.h), GAP)
    for line in frame.lines(startup.line, output.w, SMALL)[: int(output.h // SMALL.line)]:
        frame.text(line, output.take_top(SMALL.line), SMALL, frame.theme.muted)
