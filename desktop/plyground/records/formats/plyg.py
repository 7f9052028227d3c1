"""The .plyg format, for the games that have no SGF form. See docs/reference/records.md."""

import itertools
import re
from typing import NamedTuple

from plyground.errors import NotationError, RecordError, SpecError, quote
from plyground.games import Position, new_game
from plyground.records.formats import plyg_moves, sgf
from plyground.records.formats.sgf.dialects import DIALECTS
from plyground.records.formats.sgf.node import Node, to_sgf
from plyground.records.game_info import clean_text, date_notes, date_to_keep, read_date, read_result
from plyground.records.moves import play_moves, with_result
from plyground.records.record import MAX_NODES, GameInfo, Games, Record, too_long

VERSION = 2
"""A game with no variation and no annotation is still written as version 1."""
START = re.compile(rb"^[ \t]*plyground record +(\d{1,9})[ \t]*$", re.MULTILINE | re.IGNORECASE)
KEYS = ("first", "second", "first-rank", "second-rank", "result", "date", "event")
"""In the order of `GameInfo`."""
MAX_GAME_BYTES = 200 * MAX_NODES

_WINNERS = {"B+": "first", "W+": "second"}
_LINE = re.compile(r"\s*([a-z][a-z-]*)\s*:(.*)", re.IGNORECASE)
_MOVES_KEY = re.compile(r"^[ \t]*moves[ \t]*:", re.MULTILINE | re.IGNORECASE)


class Parsed(NamedTuple):
    """One game of a file."""

    end: Position
    """The position after the main line."""
    info: GameInfo
    others: dict[str, str]
    """The keys that are unknown."""
    root: Node | None
    """Its tree, from version 2 on."""


def read(text: bytes) -> Games:
    starts = (found.start() for found in START.finditer(text))
    for start, end in itertools.pairwise(itertools.chain(starts, [len(text)])):
        try:
            yield _record(*parse(text[start:end])), end
        except RecordError as error:
            yield error, end


def _record(end: Position, info: GameInfo, others: dict[str, str], root: Node | None) -> Record:
    if (dialect := DIALECTS.get(end.game.name)) is None:
        return write(end, info, others, root)
    if root is None:
        return dialect.write(end, info)
    root.properties |= dialect.root_for(end.initial()) | sgf.info_node(info)
    return dialect.read(to_sgf(root, end.rows))


def parse(text: bytes) -> Parsed:
    start = START.match(text)
    assert start is not None
    if int(start[1]) > VERSION:
        raise RecordError("it is from a newer Plyground (format {number})", number=int(start[1]))
    has_tree = int(start[1]) > 1
    if len(text) > MAX_GAME_BYTES // (1 if has_tree else 10):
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
        if (root := plyg_moves.read(rest, position) if has_tree else None) is None:
            play_moves(position, [position.parse_move(quote(word)) for word in rest.split()])
    except (SpecError, NotationError) as error:
        raise RecordError("{cause}", cause=str(error)[:300]) from None
    info = GameInfo(*(fields.pop(key, "") for key in KEYS))
    result = re.sub(r"^second\+?", "w+", re.sub(r"^first\+?", "b+", info.result.lower()))
    info = info._replace(result=read_result(result), date=date_to_keep(info.date))
    return Parsed(position, info, fields, root)


def write(
    position: Position,
    info: GameInfo,
    others: dict[str, str] | None = None,
    root: Node | None = None,
) -> Record:
    """The record of the moves to `position`, or of a tree whose main line they are."""
    info = with_result(info, position)
    result = info.result.lower()
    if info.winner:
        result = f"{_WINNERS[info.result[:2]]}+{info.result[2:]}".rstrip("+")
    fields = dict(zip(KEYS, map(clean_text, info._replace(result=result)), strict=True))
    version, moves = 1, " ".join(map(position.format_move, position.moves))
    if root and not plyg_moves.is_plain(root):
        version, moves = VERSION, plyg_moves.write(root, position)
    lines = [f"plyground record {version}", f"game: {position.spec}"]
    lines += [f"{key}: {value}" for key, value in (fields | (others or {})).items() if value]
    lines.append(f"moves: {moves}".rstrip())
    text = "\n".join([*lines, "", ""]).encode(errors="replace")
    info, notes = info._replace(date=read_date(info.date)), date_notes(info.date)
    return Record(position.spec, info, position.moves, position.cells(), text, notes)
