"""Reads the WTHOR base of the Fédération Française d'Othello: games, and lists of names."""

import struct
from dataclasses import dataclass, field

from plyground.errors import Note, RecordError
from plyground.records.formats.sgf import othello
from plyground.records.game_info import clean_text, result_by
from plyground.records.moves import play_moves
from plyground.records.record import GameInfo, Games, Record

HEADER = struct.Struct("<4BIHH4B")
"""The day it was made; the numbers of games and of names; the games' year; the board, and more."""
GAME = struct.Struct("<3H2B60s")
"""The tournament, Black and White; Black's discs, as played and with perfect play; the moves."""
PLAYER_BYTES, TOURNAMENT_BYTES = 20, 26
NAME_FILES = ("wth.jou", "wth.trn")

_OFF_BOARD = 255
_CELLS = bytes(
    (code // 10 - 1) * 8 + code % 10 - 1 if 1 <= code // 10 <= 8 >= code % 10 >= 1 else _OFF_BOARD
    for code in range(256)
)


@dataclass
class Names:
    players: list[str] = field(default_factory=list)
    tournaments: list[str] = field(default_factory=list)

    def load(self, data: bytes) -> bool:
        """Loads `data` if it is one of the two lists of names, and says whether it is."""
        if not _has_header(data) or (header := HEADER.unpack_from(data))[4] or not header[5]:
            return False
        width, rest = divmod(len(data) - HEADER.size, header[5])
        if width not in (PLAYER_BYTES, TOURNAMENT_BYTES) or rest > 1:
            return False
        starts = range(HEADER.size, HEADER.size + width * header[5], width)
        names = (data[at : at + width].partition(b"\0")[0].decode("latin-1") for at in starts)
        (self.players if width == PLAYER_BYTES else self.tournaments)[:] = map(clean_text, names)
        return True


def _has_header(data: bytes) -> bool:
    if len(data) < HEADER.size:
        return False
    century, year, month, day = data[:4]
    return century in (19, 20, 21) and year < 100 and month <= 12 and day <= 31


def is_games(data: bytes) -> bool:
    return _has_header(data) and HEADER.unpack_from(data)[4] > 0 and data[12] in (0, 8, 10)


def read(data: bytes, names: Names) -> Games:
    count, _, year, size = HEADER.unpack_from(data)[4:8]
    if size == 10:
        yield RecordError("Plyground has no board of size {size} for this game", size=size), 0
        return
    notes = () if names.players else (Note("there is no WTH.JOU beside it to name its players"),)
    found = min(count, (len(data) - HEADER.size) // GAME.size)
    for at in range(HEADER.size, HEADER.size + found * GAME.size, GAME.size):
        try:
            record = _game(data, at, str(year) if 1000 <= year <= 9999 else "", names)
            yield record._replace(notes=notes) if notes else record, at
        except RecordError as error:
            yield error, at
    if found < count:
        cause = RecordError("it has only {found} of its {count} games", found=found, count=count)
        yield cause, len(data)


def _game(data: bytes, at: int, year: str, names: Names) -> Record:
    tournament, black, white, discs, _perfect, codes = GAME.unpack_from(data, at)
    moves, position = codes.rstrip(b"\0").translate(_CELLS), othello.start()
    if _OFF_BOARD in moves:
        raise RecordError("move {number} is not on the board", number=moves.index(_OFF_BOARD) + 1)
    play_moves(position, moves)
    result = result_by(2 * discs - 64)
    first, second = (_name(names.players, number) or f"#{number}" for number in (black, white))
    event = _name(names.tournaments, tournament)
    return othello.write(position, GameInfo(first, second, "", "", result, year, event))


def _name(names: list[str], number: int) -> str:
    return names[number] if number < len(names) else ""
