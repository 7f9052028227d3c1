"""Anti-aliased shapes and icons as surfaces. Lengths are in pixels."""

import functools
import io

import pygame

from plyground.system.paths import ASSETS
from plyground.ui.kit.cache import cached
from plyground.ui.kit.layout import Point
from plyground.ui.kit.theme import Colour, hex_code
from plyground.ui.platform.display_list import DisplayList

Target = pygame.Surface | DisplayList


@cached
def svg(shapes: str, width: int, height: int, view: str = "") -> pygame.Surface:
    """Draws SVG `shapes`, which are in pixels unless `view` gives a viewBox."""
    width, height = max(width, 1), max(height, 1)
    markup = (
        f'<svg width="{width}" height="{height}" viewBox="{view or f"0 0 {width} {height}"}">'
        f'<g stroke-linecap="round" stroke-linejoin="round">{shapes}</g></svg>'
    )
    image = pygame.image.load(io.BytesIO(markup.encode()), "svg")
    # With its channels in the window's order, it is drawn thirty times as fast.
    return image.convert(pygame.Surface((0, 0), pygame.SRCALPHA))


def emblem(shapes: str, size: int) -> pygame.Surface:
    """Draws SVG shapes on a 100 by 100 grid at `size`, with a margin for their shadow."""
    overhang = size // 8 + 1
    margin, whole = 100 * overhang / size, size + 2 * overhang
    return svg(shapes, whole, whole, f"{-margin} {-margin} {100 + 2 * margin} {100 + 2 * margin}")


@functools.cache
def _icon_paths(name: str) -> str:
    markup = (ASSETS / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    return markup.partition("<svg")[2].partition(">")[2].partition("</svg>")[0]


def icon_shapes(name: str, colour: Colour, filled: bool = False) -> str:
    """The SVG shapes of a Lucide icon, on a 24 by 24 grid."""
    code = hex_code(colour)
    fill = code if filled else "none"
    return f'<g fill="{fill}" stroke="{code}" stroke-width="2">{_icon_paths(name)}</g>'


def icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    return svg(icon_shapes(name, colour), size, size, "0 0 24 24")


@cached
def disc(size: int, colour: Colour, ring: float = 0) -> pygame.Surface:
    """A filled circle, or a ring of that thickness."""
    code, centre = hex_code(colour), size / 2
    paint = f'fill="none" stroke="{code}" stroke-width="{ring}"' if ring else f'fill="{code}"'
    return svg(f'<circle cx="{centre}" cy="{centre}" r="{centre - ring / 2}" {paint}/>', size, size)


def rounded(dest: Target, rect: pygame.Rect, colour: Colour, radius: int, border: int = 0) -> None:
    """Draws a rounded rectangle, as the quarters of a circle and plain fills between them."""
    if rect.w <= 0 or rect.h <= 0:
        return
    r = min(radius, rect.w // 2, rect.h // 2)
    x, y, w, h = rect
    if r > 0:
        circle = disc(2 * r, colour, border if border < r else 0)
        for right in (0, 1):
            for low in (0, 1):
                corner = (x + right * (w - r), y + low * (h - r))
                dest.blit(circle, corner, (right * r, low * r, r, r))
    edge = border or r
    strips = [(x + r, y, w - 2 * r, edge), (x + r, y + h - edge, w - 2 * r, edge)]
    if border:
        strips += [(x, y + r, edge, h - 2 * r), (x + w - edge, y + r, edge, h - 2 * r)]
    else:
        strips.append((x, y + r, w, h - 2 * r))
    for strip in strips:
        # Surface.fill shifts a rectangle that starts off the surface instead of cropping it.
        dest.fill(colour, dest.get_clip().clip(strip))


def round_off(sprite: pygame.Surface, radius: int) -> None:
    """Makes the corners of an opaque sprite transparent."""
    r = min(radius, sprite.width // 2, sprite.height // 2)
    circle = disc(2 * r, (255, 255, 255))
    for right in (0, 1):
        for low in (0, 1):
            corner = (right * (sprite.width - r), low * (sprite.height - r))
            sprite.blit(circle, corner, (right * r, low * r, r, r), pygame.BLEND_RGBA_MULT)


def faded(sprite: pygame.Surface, opacity: float) -> pygame.Surface:
    copy = sprite.copy()
    alpha = round(255 * max(0.0, min(opacity, 1.0)))
    copy.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def png(picture: pygame.Surface) -> bytes:
    pygame.image.save(picture, file := io.BytesIO(), "png")
    return file.getvalue()


def put(dest: Target, sprite: pygame.Surface, centre: Point) -> None:
    x, y = centre
    dest.blit(sprite, (int(x - sprite.width / 2 + 0.5), int(y - sprite.height / 2 + 0.5)))
