"""The .plyg format, for the games that have no SGF form. See docs/reference/records.md."""

import itertools
import re

from plyground.errors import NotationError, RecordError, SpecError, quote
from plyground.games import Position, new_game
from plyground.records.formats.sgf.dialects import DIALECTS
from plyground.records.game_info import clean_text, date_notes, date_to_keep, read_date, read_result
from plyground.records.moves import play_moves, with_result
from plyground.records.record import MAX_NODES, GameInfo, Games, Record, too_long

VERSION = 1
START = re.compile(rb"^[ \t]*plyground record +(\d{1,9})[ \t]*$", re.MULTILINE | re.IGNORECASE)
KEYS = ("first", "second", "first-rank", "second-rank", "result", "date", "event")
"""In the order of `GameInfo`."""
MAX_GAME_BYTES = 20 * MAX_NODES

_WINNERS = {"B+": "first", "W+": "second"}
_LINE = re.compile(r"\s*([a-z][a-z-]*)\s*:(.*)", re.IGNORECASE)
_MOVES_KEY = re.compile(r"^[ \t]*moves[ \t]*:", re.MULTILINE | re.IGNORECASE)


def read(text: bytes) -> Games:
    starts = (found.start() for found in START.finditer(text))
    for start, end in itertools.pairwise(itertools.chain(starts, [len(text)])):
        try:
            position, info, others = parse(text[start:end])
            dialect = DIALECTS.get(position.game.name)
            yield dialect.write(position, info) if dialect else write(position, info, others), end
        except RecordError as error:
            yield error, end


def parse(text: bytes) -> tuple[Position, GameInfo, dict[str, str]]:
    """Parses one game into its last position, its info, and the keys that are unknown."""
    start = START.match(text)
    assert start is not None
    if int(start[1]) > VERSION:
        raise RecordError("it is from a newer Plyground (format {number})", number=int(start[1]))
    if len(text) > MAX_GAME_BYTES:
        raise too_long()
    body = text[start.end() :].decode(errors="replace").replace("\0", " ")
    head, _, rest = _MOVES_KEY.sub("\0", body).partition("\0")
    fields = {}
    for line in filter(str.strip, head.split("\n")):
        if not (found := _LINE.fullmatch(line)):
            raise RecordError("{text} is not a key and a value", text=quote(line.strip()))
        fields[found[1].lower()] = clean_text(found[2]) if found[1].lower() != "game" else found[2]
    if "game" not in fields:
        raise RecordError("it does not name its game")
    try:
        position = new_game(fields.pop("game"))
        play_moves(position, [position.parse_move(quote(word)) for word in rest.split()])
    except (SpecError, NotationError) as error:
        raise RecordError("{cause}", cause=str(error)[:300]) from None
    info = GameInfo(*(fields.pop(key, "") for key in KEYS))
    result = re.sub(r"^second\+?", "w+", re.sub(r"^first\+?", "b+", info.result.lower()))
    return position, info._replace(result=read_result(result), date=date_to_keep(info.date)), fields


def write(position: Position, info: GameInfo, others: dict[str, str] | None = None) -> Record:
    info = with_result(info, position)
    result = info.result.lower()
    if info.winner:
        result = f"{_WINNERS[info.result[:2]]}+{info.result[2:]}".rstrip("+")
    fields = dict(zip(KEYS, map(clean_text, info._replace(result=result)), strict=True))
    lines = [f"plyground record {VERSION}", f"game: {position.spec}"]
    lines += [f"{key}: {value}" for key, value in (fields | (others or {})).items() if value]
    lines.append(" ".join(["moves:", *map(position.format_move, position.moves)]))
    text = "\n".join([*lines, "", ""]).encode(errors="replace")
    info, notes = info._replace(date=read_date(info.date)), date_notes(info.date)
    return Record(position.spec, info, position.moves, position.cells(), text, notes)
