"""Reads the WTHOR base of the Fédération Française d'Othello: games, and lists of names."""

import re
import struct
from dataclasses import dataclass, field

from plyground.errors import Note, RecordError
from plyground.games import GAMES
from plyground.records.formats import sgf
from plyground.records.formats.sgf import othello
from plyground.records.game_info import clean_text, result_by
from plyground.records.moves import play_moves
from plyground.records.record import GameInfo, Games, Record

HEADER = struct.Struct("<4BIHH4B")
"""The day it was made; the numbers of games and of names; the games' year; the board, and more."""
GAME = struct.Struct("<3H2B60s")
"""The tournament, Black and White; Black's discs, as played and with perfect play; the moves."""
PLAYER_BYTES, TOURNAMENT_BYTES = 20, 26
NAME_FILES = ("wth.jou", "wth.trn", "wthor.jou", "wthor.trn")

_NO_PLAYERS = Note("a player has no name, as WTH.JOU or WTHOR.JOU is missing or too old")
_NO_EVENT = Note("the tournament has no name, as WTH.TRN or WTHOR.TRN is missing or too old")
_NAME_KEYS = ("PB", "PW", "EV")
_NAME = re.compile(rb"(?:PB|PW|EV)\[(?:[^\\\]]++|\\.)*+\]")
_NUMBER = re.compile(r"#\d+")
"""What stands for a name that is not known."""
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
        known = self.players if width == PLAYER_BYTES else self.tournaments
        if header[5] >= len(known):  # A list only grows, so the longer is the newer.
            known[:] = map(clean_text, names)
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
    tournaments: dict[bytes, int] = {}
    found = min(count, (len(data) - HEADER.size) // GAME.size)
    for at in range(HEADER.size, HEADER.size + found * GAME.size, GAME.size):
        try:
            record = _game(data, at, str(year) if 1000 <= year <= 9999 else "", names)
            number = record.wthor_numbers[2]
            if not record.info.event and tournaments.setdefault(record.text, number) != number:
                # The same two played the same moves in another tournament.
                record = _renamed(record, *record.info[:2], f"#{number}")
            yield record, at
        except RecordError as error:
            yield error, at
    if found < count:
        cause = RecordError("it has only {found} of its {count} games", found=found, count=count)
        yield cause, len(data)


def without_names(text: bytes) -> bytes:
    """A `Record.text` without its players and its event."""
    return _NAME.sub(b"", text)


def with_names_from(record: Record, text: bytes) -> Record | None:
    """A game with the names that it lacks taken from `text`, or None if their names disagree."""
    root, names = _parse(text).root, []
    own = record.info.first, record.info.second, record.info.event
    for key, name, number in zip(_NAME_KEYS, own, record.wthor_numbers, strict=True):
        other = sgf.simple_text(root, key)
        unknown = (f"#{number}", "") if key == "EV" else (f"#{number}",)
        if other == name or other in unknown:
            names.append(other if name in unknown else name)
        elif name in unknown and other and not _NUMBER.fullmatch(other):
            names.append(other)
        else:
            return None
    return record if tuple(names) == own else _renamed(record, *names)


def _parse(text: bytes) -> sgf.Game:
    plain = sgf.PLAIN.match(text)
    return sgf.Game.of_plain(plain) if plain else sgf.Game.parse(text)


def _renamed(record: Record, first: str, second: str, event: str) -> Record:
    game, info = _parse(record.text), record.info
    info = info._replace(first=first, second=second, event=event)
    game.tree.sequence[0] = sgf.info_node(info)
    return record._replace(info=info, text=game.text(GAMES["othello"], othello.STANDARD_SIZE))


def _game(data: bytes, at: int, year: str, names: Names) -> Record:
    tournament, black, white, discs, _perfect, codes = GAME.unpack_from(data, at)
    moves, position = codes.rstrip(b"\0").translate(_CELLS), othello.start()
    if _OFF_BOARD in moves:
        raise RecordError("move {number} is not on the board", number=moves.index(_OFF_BOARD) + 1)
    play_moves(position, moves)
    result = result_by(2 * discs - 64)
    first, second = (_name(names.players, number) or f"#{number}" for number in (black, white))
    event = _name(names.tournaments, tournament)
    record = othello.write(position, GameInfo(first, second, "", "", result, year, event))
    notes = (_NO_PLAYERS,) * (max(black, white) >= len(names.players))
    notes += (_NO_EVENT,) * (tournament >= len(names.tournaments))
    return record._replace(notes=notes, wthor_numbers=(black, white, tournament))


def _name(names: list[str], number: int) -> str:
    return names[number] if number < len(names) else ""
