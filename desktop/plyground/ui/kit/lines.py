"""The lines of a chart, as SVG in pixels."""

from collections.abc import Iterable, Sequence

from plyground.ui.kit import sprites
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box, Point
from plyground.ui.kit.theme import Colour, hex_code


def path_through(frame: Frame, box: Box, points: Iterable[Point]) -> str:
    """The SVG path data through `points`, relative to the corner of `box`."""
    pixels = (((x - box.x) * frame.scale, (y - box.y) * frame.scale) for x, y in points)
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in pixels)


def polyline(
    frame: Frame, box: Box, points: Sequence[Point], colour: Colour, dashed: bool = False
) -> None:
    """Draws a line through `points`, clipped to `box`."""
    if len(points) > 1:
        rect, path = frame.pixels(box), path_through(frame, box, points)
        sprite = sprites.svg(stroke(frame, path, colour, dashed), *rect.size)
        frame.display_list.blit(sprite, rect.topleft)


def stroke(frame: Frame, path: str, colour: Colour, dashed: bool) -> str:
    dashes = f' stroke-dasharray="{frame.px(3)} {frame.px(5)}"' if dashed else ""
    paint = f'stroke="{hex_code(colour)}" stroke-width="{2 * frame.scale}"{dashes}'
    return f'<path d="{path}" fill="none" {paint}/>'
