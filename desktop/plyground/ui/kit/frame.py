"""One drawing of the window: a canvas that also learns where the controls are."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from plyground.ui.kit.canvas import Canvas
from plyground.ui.kit.controls import Control, Controls, Scroll, State
from plyground.ui.kit.layout import Box, Point
from plyground.ui.kit.theme import CONTROL, CORNER, GAP, SMALL, Colour, Theme, mix

_FOCUS_RING = 3
_SCROLL_BAR = 4
_UNBOUNDED = 100_000


class Frame(Canvas):
    """Screens draw everything anew each frame, from their state alone."""

    def __init__(
        self,
        size: tuple[int, int],
        scale: float,
        theme: Theme,
        controls: Controls,
        now: float,
        motion: bool = True,
    ) -> None:
        super().__init__(size, scale, theme)
        self.controls = controls
        self.now = now
        self.motion = motion
        self.next_frame = math.inf
        """When this frame goes out of date by itself."""
        self.settled = True
        """False if drawing has shown that the layout was wrong: draw again before showing it."""
        self.tip: tuple[str, Box] | None = None
        self._scroll: Scroll | None = None

    def redraw_in(self, seconds: float) -> None:
        self.next_frame = min(self.next_frame, self.now + seconds)

    def add(self, control: Control, ring: float | None = CORNER) -> State:
        """Registers a control and, unless `ring` is None, rings it when it has the focus."""
        control.scroll = self._scroll
        state = self.controls.add(control)
        if state.focused and ring is not None:
            self.outline(control.box.inset(-_FOCUS_RING), self.theme.text, ring + _FOCUS_RING)
        return state

    def cover(self, shade: Colour | None) -> None:
        """Dims all that is drawn so far, and puts it out of reach."""
        if shade is not None:
            self.display_list.fill(shade, self.display_list.get_clip(), pygame.BLEND_RGB_MULT)
        self.controls.clear()
        self.tip = None

    @contextmanager
    def scrolling(self, scroll: Scroll, box: Box, key: str) -> Iterator[Box]:
        """Yields a column of any height to take rows from, of which `box` shows a part.

        The bar is drawn in the padding to the right of the box.
        """
        with self._scrolled(scroll, box, key):
            top = box.y - scroll.offset
            column = Box(box.x, top, box.w, _UNBOUNDED)
            yield column
            scroll.content = round(column.y - top)

    def rows(
        self, scroll: Scroll, box: Box, key: str, count: int, height: float
    ) -> Iterator[tuple[int, Box]]:
        """Scrolls any number of equal rows, and yields those in sight. Take them all."""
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
        """Names the icon button under the pointer, above all else."""
        if self.tip is None:
            return
        text, anchor = self.tip
        box = anchor.centred(self.width(text, SMALL) + 2 * GAP, SMALL.line + GAP)
        box.top = anchor.bottom + GAP / 2
        if box.bottom > self.bounds.bottom - GAP:
            box.bottom = anchor.top - GAP / 2
        box.clamp_ip(self.bounds.inset(GAP / 2))
        self.fill(box, self.theme.text)
        self.text(text, box, SMALL, self.theme.ground, "centre")
