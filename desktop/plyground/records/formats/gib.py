"""Reads Tygem's GIB. The format has no public description; this follows its files."""

import re

from plyground.errors import quote
from plyground.games import Side
from plyground.records import steps
from plyground.records.errors import RecordError
from plyground.records.formats import sgf
from plyground.records.formats.sgf import go
from plyground.records.game_info import clean_text, read_date, read_result, split_rank
from plyground.records.record import MAX_NODES, GameInfo, Games, Record, too_long

START = re.compile(rb"\\HS\s+\\\[|^\\GS[ \t]*$", re.MULTILINE)
SIZE = 19
RESULTS = {"0": "B+", "1": "W+", "3": "B+R", "4": "W+R", "7": "B+T", "8": "W+T"}
"""The result for each value of the code GRLT."""

_FIELD = re.compile(r"\\\[(\w+)=((?:(?!\\\[).){0,2000}?)\\\]")
_LINE = re.compile(r"^[ \t]*(INI|STO|SKI)\b(.*)", re.MULTILINE)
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
    date, event = read_date(fields.get("GAMEDATE", "")), clean_text(fields.get("GAMENAME", ""))
    handicap, moves = _moves(text.partition("\\GS")[2])
    root = sgf.info_node(GameInfo(black, white, black_rank, white_rank, result, date, event))
    root |= sgf.node_of(
        {
            "SZ": str(SIZE),
            # GONGJE is what Black gives, in tenths; DUM is what White gives.
            "KM": f"{number('GONGJE') / 10 - number('DUM'):g}",
            "HA": handicap,
            "RU": "Korean",
            "PC": fields.get("GAMEPLACE", ""),
            "OT": fields.get("GAMETIME", ""),
            "GC": fields.get("GAMECOMMENT", ""),
        }
    )
    return go.read(sgf.Game.of([root], sgf.tail_of(moves, SIZE)))


def _moves(text: str) -> tuple[str, list[int]]:
    handicap, side = "", Side.FIRST
    moves: list[int] = []
    for line in _LINE.finditer(text):
        kind, rest = line.groups()
        if kind == "INI":
            handicap = "".join(rest.split()[2:3]).lstrip("0")
            side = Side.FIRST if handicap in ("", "1") else Side.SECOND
            continue
        cell = steps.NOWHERE
        if kind == "STO":
            stone = _STONE.fullmatch(rest)
            if not stone or max(int(stone[2]), int(stone[3])) >= SIZE:
                raise RecordError("{text} is not a move", text=quote(line[0].strip()))
            side = Side.FIRST if stone[1] == "1" else Side.SECOND
            cell = int(stone[3]) * SIZE + int(stone[2])
        moves.append(steps.play(side, cell))
        side = side.other
        if len(moves) >= MAX_NODES:
            raise too_long()
    return handicap, moves
