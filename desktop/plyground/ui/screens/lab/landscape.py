"""The lab's view of a one-dimensional landscape."""

import pygame

from plyground.climbing.landscape import FLAT, GLOBAL, HEIGHTS, LOCAL, PRESET, SHOULDER, height_at
from plyground.climbing.problem import Landscape
from plyground.ui.components.charts import path_through, stroke
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Box, Control, Frame, Point, sprites
from plyground.ui.kit.theme import GAP, PAD, SECOND, SMALL_STRONG, hex_code
from plyground.ui.screens.lab.problem_view import KEY, ProblemView

NAMES = {
    SHOULDER: N_("Shoulder"),
    GLOBAL: N_("Global maximum"),
    LOCAL: N_("Local maximum"),
    FLAT: N_("Flat maximum"),
}
SMOOTHNESS = 3
"""The points of the curve for each state."""
TOP_MARGIN = 64
CURRENT_DOT, TRAIL_DOT = 16, 6
TRAIL = 40
_ARROWS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}


class LandscapeView(ProblemView):
    title = N_("Landscape")
    explanation = N_(
        "h is the height that is still to gain. The climber sees only one step to either side. "
        "Click to put it somewhere else."
    )
    preset = PRESET

    def problem(self, state: tuple[int, ...]) -> Landscape:
        (landscape := Landscape(HEIGHTS)).set_state(state)
        return landscape

    def draw(self, frame: Frame, box: Box, states: list[tuple[int, ...]], at: int) -> None:
        theme, last, (here,) = frame.theme, len(HEIGHTS) - 1, states[at]
        box = box.centred(box.w, min(box.h, box.w * 0.8))
        area = box.inset(PAD, 0)
        area.take_top(TOP_MARGIN)

        def place(x: float) -> Point:
            return area.x + area.w * x / last, area.bottom - area.h * height_at(x) / max(HEIGHTS)

        def put(x: float) -> None:
            if (x := max(0, min(round(x), last))) != here:
                self.begin((x,))

        def press(key: int) -> bool:
            put(here + _ARROWS.get(key, 0))
            return key in _ARROWS

        def drag(point: Point) -> None:
            put((point[0] - area.x) / area.w * last)

        frame.add(Control(_("Landscape"), box, KEY, drag=drag, press_key=press))
        rect = frame.pixels(box)
        points = (place(x / SMOOTHNESS) for x in range(last * SMOOTHNESS + 1))
        path = path_through(frame, box, points)
        ground = f'{path}V{rect.h}H{PAD * frame.scale}Z" fill="{hex_code(theme.accent)}"'
        shapes = f'<path d="{ground} fill-opacity="0.16"/>'
        shapes += stroke(frame, path, theme.accent, False)
        frame.display_list.blit(sprites.svg(shapes, rect.w, rect.h), rect.topleft)
        for places, name in NAMES.items():
            x, y = place((places[0] + places[-1]) / 2)
            frame.fill(Box(x - 1, y - 3 * GAP, 2, 2 * GAP), theme.muted, 0)
            width = frame.width(_(name), SMALL_STRONG)
            label = Box(x - width / 2, y - 3 * GAP - SMALL_STRONG.line, width, SMALL_STRONG.line)
            frame.text(_(name), Box(label.clamp(box)), SMALL_STRONG)
        for (x,) in set(states[max(at - TRAIL, 0) : at]):
            frame.disc(place(x), TRAIL_DOT, SECOND)
        frame.disc(place(here), CURRENT_DOT + 4, theme.panel)
        frame.disc(place(here), CURRENT_DOT, SECOND)
