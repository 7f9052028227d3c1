"""Colours, type sizes and spacing. Lengths are in points, which the canvas turns into pixels."""

import functools
from dataclasses import dataclass
from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int]


def rgb(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


@functools.lru_cache(maxsize=1024)
def hex_code(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


@functools.lru_cache(maxsize=1024)
def mix(base: Colour, tint: Colour, share: float) -> Colour:
    red, green, blue = (round(b + (t - b) * share) for b, t in zip(base, tint, strict=True))
    return red, green, blue


@dataclass(frozen=True)
class Theme:
    background: Colour
    panel: Colour
    raised: Colour
    text: Colour
    muted: Colour
    accent: Colour
    on_accent: Colour
    danger: Colour
    warning: Colour
    caution: Colour
    """Between `warning` and all being well."""
    secondary: Colour
    """The colour of a second machine, beside the first one's accent. No side has either."""


THEMES = {
    "dark": Theme(
        background=rgb("#14171D"),
        panel=rgb("#1D212A"),
        raised=rgb("#2A303C"),
        text=rgb("#ECEFF4"),
        muted=rgb("#9AA4B5"),
        accent=rgb("#4CC2A8"),
        on_accent=rgb("#14171D"),
        danger=rgb("#E5646E"),
        warning=rgb("#F0954A"),
        caution=rgb("#E3C85A"),
        secondary=rgb("#B79CF5"),
    ),
    "light": Theme(
        background=rgb("#EEF1F5"),
        panel=rgb("#FFFFFF"),
        raised=rgb("#DCE1EA"),
        text=rgb("#1A1E26"),
        muted=rgb("#566074"),
        accent=rgb("#0E7C66"),
        on_accent=rgb("#FFFFFF"),
        danger=rgb("#C23440"),
        warning=rgb("#B4560A"),
        caution=rgb("#8A7000"),
        secondary=rgb("#6E44C9"),
    ),
}


FIRST, SECOND, ON_SIDE = rgb("#5AA9F0"), rgb("#F2A65A"), rgb("#14171D")
"""The colours of the two sides in a diagram, in either theme, and of text on them."""


@dataclass(frozen=True)
class Style:
    size: float
    bold: bool = False

    @property
    def line(self) -> float:
        """The height of one line of a paragraph."""
        return self.size * 1.5


TITLE = Style(32, bold=True)
FIGURE = Style(22, bold=True)
HEADING = Style(20, bold=True)
NAME = Style(17, bold=True)
STRONG = Style(15, bold=True)
BODY = Style(15)
SMALL = Style(13.5)
SMALL_STRONG = Style(13.5, bold=True)

GAP = 8
PAD = 16
MARGIN = 24
CONTROL = 40
"""The height of a button."""
HEADER = 64
ICON = 18
CORNER = 8
PANEL_CORNER = 12

ANIMATION_SECONDS = 0.22
