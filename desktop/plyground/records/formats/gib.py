"""Reads Tygem's GIB. The format has no public description; this follows its files."""

import re
from collections.abc import Iterator

from plyground.errors import RecordError, quote
from plyground.games import Side
from plyground.records import steps
from plyground.records.formats.sgf import go
from plyground.records.game_info import clean_text, date_to_keep, read_result, split_rank
from plyground.records.record import GameInfo, Games, Record

START = re.compile(rb"\\HS\s+\\\[|^\\GS[ \t]*$", re.MULTILINE)
SIZE = 19
RESULTS = {"0": "B+", "1": "W+", "3": "B+R", "4": "W+R", "7": "B+T", "8": "W+T"}
"""The result for each value of the code GRLT."""
PROPERTIES = {"PC": "GAMEPLACE", "OT": "GAMETIME", "GC": "GAMECOMMENT"}

_FIELD = re.compile(r"\\\[(\w+)=((?:(?!\\\[).){0,2000}?)\\\]")
_LINE = re.compile(r"^[ \t]*(STO|SKI)\b(.*)", re.MULTILINE)
_HANDICAP = re.compile(r"^[ \t]*INI(?:[ \t]+\S+){2}[ \t]+(\S+)", re.MULTILINE)
_STONE = re.compile(r"\s+\d+\s+\d+\s+([12])\s+(\d\d?)\s+(\d\d?)\s*")


def read(text: bytes) -> Games:
    at = 0
    while start := START.search(text, at):
        end = text.find(b"\\GE", start.end())
        at = len(text) if end < 0 else end
        try:
            if end < 0:
                raise RecordError("the game is cut short: it does not end with {mark}", mark="\\GE")
            yield _read_one(text[start.start() : end].decode(errors="replace")), at
        except RecordError as error:
            yield error, at


def _read_one(text: str) -> Record:
    fields = dict(_FIELD.findall(text))
    summary = fields.get("GAMEINFOMAIN", "") + "," + fields.get("GAMEINFOSUB", "")
    codes = dict(re.findall(r"\b([A-Z]+):([^,]*)", summary))

    def number(code: str) -> float:
        written = (codes.get(code) or fields.get(f"GAME{code}", "")).strip()
        return float(written) if re.fullmatch(r"-?\d{1,5}", written) else 0

    result = RESULTS.get(codes.get("GRLT", ""), "")
    if result.endswith("+") and number("ZIPSU"):
        result += f"{number('ZIPSU') / 10:g}"
    (black, black_rank), (white, white_rank) = (
        split_rank(fields.get(f"GAME{colour}NAME", "")) for colour in ("BLACK", "WHITE")
    )
    result = result or read_result(fields.get("GAMERESULT", ""))
    date, event = date_to_keep(fields.get("GAMEDATE", "")), clean_text(fields.get("GAMENAME", ""))
    body = text.partition("\\GS")[2]
    handicap = found[1].lstrip("0") if (found := _HANDICAP.search(body)) else ""
    # GONGJE is what Black gives, in tenths; DUM is what White gives.
    root = {"KM": f"{number('GONGJE') / 10 - number('DUM'):g}", "HA": handicap, "RU": "Korean"}
    root |= {key: fields.get(field, "") for key, field in PROPERTIES.items()}
    info = GameInfo(black, white, black_rank, white_rank, result, date, event)
    first = Side.FIRST if handicap in ("", "1") else Side.SECOND
    return go.from_steps(SIZE, info, root, _steps(body, first))


def _steps(text: str, side: Side) -> Iterator[int]:
    """The moves. A pass, SKI, does not say whose it is, so `side` is the first to move."""
    for line in _LINE.finditer(text):
        cell = steps.NOWHERE
        if line[1] == "STO":
            stone = _STONE.fullmatch(line[2])
            if not stone or max(int(stone[2]), int(stone[3])) >= SIZE:
                raise RecordError("{text} is not a move", text=quote(line[0].strip()))
            side = Side.FIRST if stone[1] == "1" else Side.SECOND
            cell = int(stone[3]) * SIZE + int(stone[2])
        yield steps.play(side, cell)
        side = side.other
