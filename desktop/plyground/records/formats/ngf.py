"""Reads WBaduk's NGF. The format has no public description; this follows its files."""

import re

from plyground.errors import Note, RecordError, quote
from plyground.records import steps
from plyground.records.formats import sgf
from plyground.records.formats.sgf import go
from plyground.records.game_info import clean_text, date_to_keep, read_result, split_rank
from plyground.records.record import GameInfo, Games, Record

START = re.compile(rb"^[ \t]*(?:PM[A-Z]{2}[BW][A-Z]{4}[ \t]*$|\d{8} \[\d\d:\d\d\])", re.MULTILINE)
LAYOUT = "event size white black place handicap _ komi date _ result count"
OLD_LAYOUT = "event white black place _ date size handicap _ komi count"
"""The lines before the moves. In the older form each begins with GI."""

_MOVE = re.compile(r"^[ \t]*PM(?:[A-Z]{2}([BW])([A-Z])([A-Z])[A-Z]{2}[ \t]*$|.*)", re.MULTILINE)


def read(text: bytes) -> Games:
    try:
        yield _read_one(text.decode(errors="replace")), len(text)
    except RecordError as error:
        yield error, len(text)


def _read_one(text: str) -> Record:
    first_move = next((move for move in _MOVE.finditer(text) if move[1]), None)
    start = first_move.start() if first_move else len(text)
    header = _header(text[max(start - 10_000, 0) : start])
    size = sgf.board_size(sgf.node_of({"SZ": header["size"]}), 0, go.SIZES)
    (black, black_rank), (white, white_rank) = map(split_rank, (header["black"], header["white"]))
    ending = re.search(r"^IDB(.*)", text, re.MULTILINE)
    result = read_result(clean_text(header.get("result") or (ending[1] if ending else "")))
    date, event = date_to_keep(header["date"]), clean_text(header["event"])
    handicap, komi, count = header["handicap"].lstrip("0"), header["komi"], int(header["count"])
    if komi.isdecimal() and not handicap:
        komi += ".5"  # The half is understood.
    info = GameInfo(black, white, black_rank, white_rank, result, date, event)
    root = {"KM": komi, "HA": handicap, "RU": "Korean", "PC": header["place"]}
    record = go.from_steps(size, info, root, (_step(m, size) for m in _MOVE.finditer(text, start)))
    note = Note("it has only {found} of its {count} moves", found=len(record.moves), count=count)
    return record.with_note(note) if len(record.moves) < count else record


def _header(text: str) -> dict[str, str]:
    lines = [line.strip() for line in text.rstrip().split("\n")]
    old = [line[2:].strip() for line in lines if line.startswith("GI")]
    for layout, values in ((OLD_LAYOUT, old), (LAYOUT, lines), (LAYOUT, [*filter(None, lines)])):
        keys = layout.split()
        header = dict(zip(keys, ["", *values][-len(keys) :], strict=False))
        if all(re.fullmatch(r"\d{1,6}", header.get(key, "")) for key in ("size", "count")):
            return header
    raise RecordError("the lines before the moves are not those of an NGF file")


def _step(move: re.Match[str], size: int) -> int:
    if move[1]:
        col, row = (ord(letter) - ord("B") for letter in (move[2], move[3]))
        if col == row and col in (-1, size):
            return steps.play(sgf.PLAYS[move[1]], steps.NOWHERE)
        if 0 <= col < size and 0 <= row < size:
            return steps.play(sgf.PLAYS[move[1]], row * size + col)
    raise RecordError("{text} is not a move", text=quote(move[0].strip()))
