"""Reads the komi of a game of Go, in the units and with the faults of servers and programs."""

import re
from enum import Enum, auto
from typing import NamedTuple

from plyground.errors import Note, quote
from plyground.games.go import MAX_KOMI
from plyground.records.formats import sgf
from plyground.records.game_info import in_digits
from plyground.spec import format_value

LARGEST_REAL_KOMI = 100
"""The size from which a komi may be in hundredths, whoever wrote it."""
USUAL_IN_HUNDREDTHS = (275, 325, 350, 375, 550, 650, 700, 750)
USUAL_IN_STONES = (2.75, 3.25, 3.75)
"""Chinese counting gives the komi in stones, which are worth two points each."""

_KOMI = re.compile(
    r"[^\d.+-]{0,6}([-+]?(?:\d+\.?\d*|\.\d+)(?:e-\d+)?)"
    r"(?:[又 ]([13])/4)?\s*([目집子]?)([半반])?\D{0,9}"
)


class Source(Enum):
    """Who wrote a file."""

    UNKNOWN = auto()
    """It may be Plyground, whose komi is always in points."""
    OTHER = auto()
    SGFC = auto()
    """A converter, through which collections pass Fox's games on."""
    FOX = auto()


class Komi(NamedTuple):
    """A komi in points, and what was assumed in reading it."""

    points: float
    notes: tuple[Note, ...] = ()
    is_understood: bool = True
    """False if the text is no number, or is beyond the limit."""


def source_of(root: sgf.Node) -> Source:
    programs = b" ".join(root.get("AP", ())).lower()
    # Fox names GNU Go first, and once named nothing else. TC and TT are its own properties.
    is_old_fox = b"gnu go:3.8" in programs and root.get("GN") == [b""]
    if b"fox" in programs or is_old_fox or ("TC" in root and "TT" in root):
        return Source.FOX
    if b"sgfc" in programs:
        return Source.SGFC
    return Source.OTHER if programs or root.keys() & {"US", "SO", "PC"} else Source.UNKNOWN


def read_komi(text: str, source: Source, has_half_point: bool) -> Komi:
    """Reads a value of KM. `has_half_point` says whether the result's margin has one."""
    plain = in_digits(text).replace(",", ".").replace("−", "-")
    if plain in ("", "なし", "無", "none", "-", "?"):
        return Komi(0)
    if not (found := _KOMI.fullmatch(plain)):
        return Komi(0, (Note("its komi, {text}, is not a number", text=quote(text)),), False)
    digits, quarters, unit, half = found.groups()
    number, notes = float(digits), tuple[Note, ...]()
    points = (number + int(quarters or 0) / 4) * (2 if unit == "子" else 1) + 0.5 * bool(half)
    if plain == digits:
        if _is_in_hundredths(digits, source, has_half_point):
            is_in_stones = number % 50 or 200 < abs(number) <= 400
            points = number / (50 if is_in_stones else 100)
        elif number in USUAL_IN_STONES and source is not Source.UNKNOWN:
            points = 2 * number
        if points != number:
            notes = (Note("its komi, {text}, is taken as {komi:g} points", text=text, komi=points),)
    if abs(points) > MAX_KOMI:
        points = float(max(-MAX_KOMI, min(points, MAX_KOMI)))
        note = Note("its komi is larger than the board, and is taken as {komi:g}", komi=points)
        return Komi(points, (note,), False)
    return Komi(points, notes)


def komi_text(komi: float) -> str:
    """A komi as text. A large one gets a decimal point, so that it is not read as hundredths."""
    return format_value(komi) if abs(komi) < LARGEST_REAL_KOMI else str(komi)


def _is_in_hundredths(digits: str, source: Source, has_half_point: bool) -> bool:
    size = abs(float(digits))
    if size % 25 or size >= 10_000:
        return False
    if source is Source.FOX:
        return True
    if size < LARGEST_REAL_KOMI:
        return size == 50 and (source is Source.SGFC or has_half_point)
    if "." in digits:
        return size in USUAL_IN_HUNDREDTHS and (source is not Source.UNKNOWN or size > MAX_KOMI)
    return bool(size % 100) or size in (600, 700, 800)
