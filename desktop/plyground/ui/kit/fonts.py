"""Measures, wraps and draws text. Lengths are in pixels."""

import functools
import itertools
import re
import unicodedata

import pygame

from plyground.system.paths import ASSETS
from plyground.ui.kit.cache import cached
from plyground.ui.kit.theme import Colour

FILES = {
    False: ASSETS / "fonts" / "PretendardJP-Regular.otf",
    True: ASSETS / "fonts" / "PretendardJP-SemiBold.otf",
}
FALLBACK = ASSETS / "fallback-font" / "noto-sans-sc-chinese-simplified-400-normal.woff"
"""The font for the simplified Chinese in players' names and comments."""
# Text that is too wide shrinks to this share of its size before it is cut short.
MIN_SHRINK = 0.8

_JAPANESE = "\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef"
_HAN = re.compile("[\u4e00-\u9fff]")
_OPENERS = "「『（"
_CLOSERS = "、。）」』！？：・ーっゃゅょァィゥェォッャュョ"
# Lines break at spaces, and between Japanese characters but not inside their punctuation.
_UNBREAKABLE = re.compile(rf"[{_OPENERS}]*(?:[{_JAPANESE}]|[^\s{_JAPANESE}]+)[{_CLOSERS}]*\s*")


@functools.lru_cache(maxsize=48)
def font(size: int, bold: bool) -> pygame.Font:
    return pygame.Font(FILES[bold], max(size, 1))


@functools.lru_cache(maxsize=8)
def fallback_font(size: int, bold: bool) -> pygame.Font:
    fallback = pygame.Font(FALLBACK, max(size, 1))
    fallback.bold = bold
    return fallback


@functools.lru_cache(maxsize=8192)
def _is_missing(letter: str) -> bool:
    """Whether the main font lacks a Han character, so that it draws its missing glyph."""
    if not _HAN.match(letter):
        return False
    drawn = (font(12, False).render(one, True, "white") for one in (letter, chr(0x10FFFD)))
    return len({pygame.image.tobytes(sprite, "RGBA") for sprite in drawn}) == 1


def _runs(text: str, size: int, bold: bool) -> list[tuple[pygame.Font, str]]:
    text = _printable(text)
    if not _HAN.search(text):
        return [(font(size, bold), text)]
    return [
        ((fallback_font if is_missing else font)(size, bold), "".join(letters))
        for is_missing, letters in itertools.groupby(text, _is_missing)
    ]


def _printable(text: str) -> str:
    """`text` in NFC, which the font needs, and without the characters that SDL refuses."""
    text = unicodedata.normalize("NFC", text).replace(chr(0xFFFD), "?")
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else " " for letter in text)


@functools.lru_cache(maxsize=4096)
def width(text: str, size: int, bold: bool) -> int:
    return sum(face.size(run)[0] for face, run in _runs(text, size, bold))


@cached
def render(text: str, size: int, bold: bool, colour: Colour) -> pygame.Surface:
    if not width(text, size, bold):
        return pygame.Surface((0, 0))
    main, runs = font(size, bold), _runs(text, size, bold)
    if len(runs) == 1 and runs[0][0] is main:
        return main.render(runs[0][1], True, colour)
    line, x = pygame.Surface((width(text, size, bold), main.size("A")[1]), pygame.SRCALPHA), 0
    for face, run in runs:
        if advance := face.size(run)[0]:
            line.blit(face.render(run, True, colour), (x, main.get_ascent() - face.get_ascent()))
        x += advance
    return line


@functools.lru_cache(maxsize=1024)
def fit(text: str, size: int, bold: bool, room: int) -> tuple[str, int]:
    """The text and size that fit in `room`: unchanged, a little smaller, or elided."""
    for smaller in range(size, round(size * MIN_SHRINK) - 1, -1):
        if width(text, smaller, bold) <= room:
            return text, smaller
    return text[: _letters_within(text, size, bold, room - width("…", size, bold))] + "…", size


@functools.lru_cache(maxsize=256)
def wrap(text: str, size: int, bold: bool, room: int) -> tuple[str, ...]:
    lines = []
    for paragraph in text.splitlines():
        line = ""
        for piece in _UNBREAKABLE.findall(paragraph):
            if line and width((line + piece).rstrip(), size, bold) > room:
                lines.append(line.rstrip())
                line = ""
            line += piece
            while len(line) > 1 and width(line.rstrip(), size, bold) > room:
                split = max(_letters_within(line, size, bold, room), 1)
                lines.append(line[:split])
                line = line[split:]
        lines.append(line.rstrip())
    return tuple(lines)


def _letters_within(text: str, size: int, bold: bool, room: int) -> int:
    count = 0
    while count < len(text) and width(text[: count + 1], size, bold) <= room:
        count += 1
    return count
