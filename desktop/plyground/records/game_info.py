"""Parses the results, dates and ranks of records, as people and servers write them."""

import datetime
import re
import unicodedata
from functools import lru_cache

from plyground.errors import Note, quote
from plyground.games import Side
from plyground.records.record import DRAW
from plyground.spec import format_value

MAX_FIELD_LENGTH = 200
FIRST_DAN = 1
FIRST_PRO = 11
"""Ranks are ordered by level: 1 kyu is 0, and each rank above it adds one."""

_WINNER = re.compile(r"(?P<B>\bb(?=\s*\+|$)|black|[黒黑흑])|(?P<W>\bw(?=\s*\+|$)|white|[白백])")
_WINS = re.compile(r"(black|white)\W+(?:has )?w[io]n")
_LOSES = re.compile(r"\blos[est]|\bresign(s|ed)|[負负패]")
_DRAW = re.compile(r"^0$|^[bw]\+0(\.0*)?$|draw|jigo|持碁|ジゴ|和棋|무승부|빅")
_WIN_REASONS = {
    "R": re.compile(r"\+\s*r|resign|中押|中[盘盤]|불계"),
    "T": re.compile(r"\+\s*t|time|時間|时间|超[时時]|시간"),
    "F": re.compile(r"\+\s*f|forfeit|反則|반칙|기권"),
}
_MARGIN = re.compile(
    r"(?:\+|by)\s*(\d{1,5}(?:[.,]\d+)?)(?![\d.,]*[/又子])|(\d{1,5}(?:\.\d+)?)\s*[目집]\s*([半반])?"
)
_DATE = re.compile(r"(?<!\d)(\d{4})(?:(\d\d)(\d\d)|\D{1,3}(\d\d?)(?:\D{1,3}(\d\d?))?)?(?!\d)")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = re.compile(rf"(?<![a-z])({'|'.join(_MONTHS)})[a-z]*")
_YEAR_LAST = re.compile(r"(?<![\d:])(?:(\d\d?)(?: ?[-./] ?| ))?(\d\d?)(?: ?[-./] ?| )(\d{4})(?!\d)")
_SHORT_YEAR = re.compile(r"\d\d?[-./]\d\d?[-./]\d\d\b")
_RANK = re.compile(r"(?<![-\d])(\d\d?)\s*-?(?:(k|급|[級级])|(p|dp)|(d|단|段))")
_NUMERALS = "一二三四五六七八九"
_NUMERAL = re.compile(f"([{_NUMERALS}]?十)?([{_NUMERALS}初초]?)(?=[級级段단目])")


def clean_text(text: str) -> str:
    """The text as one normalised line, short enough for a list."""
    return " ".join(unicodedata.normalize("NFC", text[:MAX_FIELD_LENGTH]).split())


def _normalised(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().strip()


def result_by(lead: float) -> str:
    """The result of a game that the first side ended with this lead."""
    return result_of(Side.FIRST if lead > 0 else Side.SECOND if lead else None, lead)


def result_of(winner: Side | None, margin: float | None = None) -> str:
    if winner is None:
        return DRAW
    amount = format_value(abs(margin)) if margin else ""
    return f"{'B' if winner is Side.FIRST else 'W'}+{amount}"


@lru_cache(maxsize=1024)
def read_result(text: str) -> str:
    """Normalises `B+Resign`, `White wins by 0.5!` or `백 3집반승` to a `GameInfo.result`."""
    text = in_digits(text)
    if _DRAW.search(text):
        return DRAW
    if not (named := _WINNER.search(text)):
        return ""
    side = "B" if (named.lastgroup == "B") != bool(_LOSES.search(text)) else "W"
    if said := _WINS.search(text):
        side = said[1][0].upper()
    for reason, pattern in _WIN_REASONS.items():
        if pattern.search(text):
            return f"{side}+{reason}"
    if found := _MARGIN.search(text):
        margin = float((found[1] or found[2]).replace(",", ".")) + 0.5 * bool(found[3])
        return f"{side}+{format_value(margin)}"
    return f"{side}+0.5" if re.search("半目|반집", text) else f"{side}+"


@lru_cache(maxsize=1024)
def read_date(text: str) -> str:
    """A date in ISO form, as far as it is certain: of 01/02/2024, only the year."""
    if not (parts := _date_parts(_normalised(text))[0]):
        return ""
    year, *rest = parts
    while True:
        try:
            date = datetime.date(year, *rest, *[1] * (2 - len(rest)))
        except ValueError:
            if not rest:
                return ""
            rest.pop()
        else:
            return date.isoformat()[: 4 + 3 * len(rest)]


@lru_cache(maxsize=1024)
def date_notes(text: str) -> tuple[Note, ...]:
    """A note if `read_date` leaves out some of a date, which is ambiguous or does not exist."""
    (parts, is_ambiguous), kept = _date_parts(_normalised(text)), read_date(text)
    if not is_ambiguous:
        # A month or a day of 0 is one that is not known.
        if not (kept and any(parts[len(kept.split("-")) :][:1])):
            return ()
        return (
            Note(
                "its date, {text}, does not exist, so only {date} is kept",
                text=quote(text),
                date=kept,
            ),
        )
    if kept:
        return (
            Note(
                "its date, {text}, may have the day or the month first, so only {year} is kept",
                text=quote(text),
                year=kept,
            ),
        )
    return (Note("its date, {text}, does not show which part is the year", text=quote(text)),)


def date_to_keep(text: str) -> str:
    """A date for a stored game: in ISO form, or as it is written if that would lose something."""
    return clean_text(text) if date_notes(text) else read_date(text)


def _date_parts(text: str) -> tuple[list[int], bool]:
    """A date's year, month and day as far as they are certain, and whether it is ambiguous."""
    if not (found := _DATE.search(text)):
        return [], bool(_SHORT_YEAR.match(text))
    parts = [int(part) for part in found.groups() if part]
    numbers = _YEAR_LAST.search(text, 0, found.end(1))
    if (name := _MONTH.search(text)) and (len(parts) < 3 or ":" in text[found.start() :][:9]):
        days = re.findall(r"(?<![\d:])\d\d?(?![\d:])", text)
        return [parts[0], _MONTHS.index(name[1]) + 1, *map(int, days[:1])], False
    # In "game 3 2024-05-31" the year comes first, and in "31.05.2024 12:30" it does not.
    if not numbers or (len(parts) == 3 and not numbers[1]):
        return parts, False
    month, *day = sorted(int(part) for part in (numbers[1], numbers[2]) if part)
    if day and month < day[0] <= len(_MONTHS):
        return parts[:1], True
    return [parts[0], month, *day], False


@lru_cache(maxsize=1024)
def rank_level(text: str) -> int | None:
    """The level of a kyu, dan or professional rank, or None for any other text."""
    text = in_digits(text)
    if not (found := _RANK.search(text)) or not (number := int(found[1])):
        return None
    if found[2]:
        return FIRST_DAN - number
    is_pro = found[3] or re.search("pro|프로|プロ|职业|職業", text)
    return (FIRST_PRO if is_pro else FIRST_DAN) + min(number, 10) - 1


def in_digits(text: str) -> str:
    """The text in small letters and with digits for Chinese numerals: 三段 becomes 3段."""
    return _NUMERAL.sub(_digits, _normalised(text))


def _digits(numeral: re.Match[str]) -> str:
    tens, units = numeral[1], numeral[2]
    number = 10 * max(_NUMERALS.find(tens[0]) + 1, 1) if tens else 0
    return str(number + (max(_NUMERALS.find(units) + 1, 1) if units else 0)) if numeral[0] else ""


def split_rank(text: str) -> tuple[str, str]:
    """Splits `dongjik (1급)` or `LQC   9DP` into a name and a rank."""
    found = re.fullmatch(r"(.+?)\s*(?:\(([^()]+)\)|\s(\S+))", text := clean_text(text))
    rank = found and (found[2] or found[3])
    return (found[1], rank) if found and rank and rank_level(rank) is not None else (text, "")
