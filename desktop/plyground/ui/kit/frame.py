"""One frame of the window: a canvas that also registers controls."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import pygame

from plyground.ui.kit.canvas import Canvas
from plyground.ui.kit.controls import Control, Controls, ControlState, Scroll
from plyground.ui.kit.layout import Box, Point
from plyground.ui.kit.theme import CONTROL, CORNER, GAP, SMALL, Colour, mix

_FOCUS_RING = 3
_SCROLL_BAR = 4


@dataclass(eq=False)
class Frame(Canvas):
    """One drawing of the window. Screens draw everything anew each frame, from their state."""

    controls: Controls
    now: float
    motion: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self.display_list.fill(self.theme.background, ((0, 0), self.size))
        self.next_frame = math.inf
        """The time at which to redraw even if nothing happens."""
        self.settled = True
        """False if drawing changed the layout, so that it must be redrawn before it is shown."""
        self.tip: tuple[str, Box] | None = None
        self._scroll: Scroll | None = None

    def redraw_in(self, seconds: float) -> None:
        self.next_frame = min(self.next_frame, self.now + seconds)

    def note(self, text: str, column: Box) -> None:
        """Draws a paragraph in small, muted type."""
        self.paragraph(text, column, SMALL, self.theme.muted)

    def add(self, control: Control, ring: float | None = CORNER) -> ControlState:
        """Registers a control, and draws its focus ring with corner radius `ring`, if any."""
        control.scroll = self._scroll
        state = self.controls.add(control)
        if state.focused and ring is not None:
            self.outline(control.box.inset(-_FOCUS_RING), self.theme.text, ring + _FOCUS_RING)
        return state

    def begin_modal(self, close: Callable[[], object], shade: Colour | None = None) -> Control:
        """Blocks all input to what is drawn so far, and returns the backdrop that does so."""
        if shade is not None:
            self.display_list.fill(shade, self.display_list.get_clip(), pygame.BLEND_RGB_MULT)
        self.controls.clear()
        self.tip = None
        self.add(backdrop := Control("", self.bounds, "outside", focusable=False, activate=close))
        return backdrop

    @contextmanager
    def scrolling(self, scroll: Scroll, box: Box, key: str) -> Iterator[Box]:
        """Makes `box` a scrolling region, and yields the column that its content is taken from.

        The column's height is what is left of the box's. Taking more than that makes the region
        scroll, with a bar in the padding to the right of the box.
        """
        with self._scrolled(scroll, box, key):
            top = box.y - scroll.offset
            column = Box(box.x, top, box.w, box.h)
            yield column
            scroll.content = round(column.y - top)

    def rows(
        self, scroll: Scroll, box: Box, key: str, count: int, height: float
    ) -> Iterator[tuple[int, Box]]:
        """Yields the visible rows of a virtual list. The caller must exhaust the iterator."""
        # A Box has single precision, so none may hold the place of a row far out of sight.
        scroll.content = count * height
        with self._scrolled(scroll, box, key):
            first, last = (scroll.offset - GAP * 2) // height, (scroll.offset + box.h) // height + 1
            for index in range(max(int(first), 0), min(int(last) + 1, count)):
                yield index, Box(box.x, box.y + (index * height - scroll.offset), box.w, height)

    @contextmanager
    def _scrolled(self, scroll: Scroll, box: Box, key: str) -> Iterator[None]:
        scroll.box = Box(box)
        scroll.move(0)
        self.controls.scrolls.append(scroll)
        outer, self._scroll = self._scroll, scroll
        with self.clipped(box.inset(-_FOCUS_RING)):
            yield
        self._scroll = outer
        if scroll.offset > scroll.limit:
            self.settled = False
        if scroll.limit > 1:
            self._scroll_bar(scroll, Box(box.right + 2, box.y, GAP + _SCROLL_BAR, box.h), key)

    def _scroll_bar(self, scroll: Scroll, track: Box, key: str) -> None:
        length = max(track.h * track.h / scroll.content, min(CONTROL, track.h / 2))
        travel = max(track.h - length, 1)

        def drag(point: Point) -> None:
            scroll.move((point[1] - track.y - length / 2) / travel * scroll.limit - scroll.offset)

        state = self.add(Control("", track, f"{key} bar", focusable=False, drag=drag))
        thumb = track.centred(_SCROLL_BAR, length)
        thumb.y = track.y + travel * min(scroll.offset / scroll.limit, 1)
        strength = 1 if state.hovered or state.pressed else 0.5
        self.fill(thumb, mix(self.theme.panel, self.theme.muted, strength), _SCROLL_BAR / 2)

    def draw_tip(self) -> None:
        """Draws the tooltip, if there is one, over everything else."""
        if self.tip is None:
            return
        text, anchor = self.tip
        box = anchor.centred(self.width(text, SMALL) + 2 * GAP, SMALL.line + GAP)
        box.top = anchor.bottom + GAP / 2
        if box.bottom > self.bounds.bottom - GAP:
            box.bottom = anchor.top - GAP / 2
        box.clamp_ip(self.bounds.inset(GAP / 2))
        self.fill(box, self.theme.text)
        self.text(text, box, SMALL, self.theme.background, "centre")
