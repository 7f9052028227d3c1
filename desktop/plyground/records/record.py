"""The record of one game, whatever its file format, and the limits on its size."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from plyground.errors import Note, RecordError
from plyground.games import Side

MAX_FILE_BYTES = 256 << 20
MAX_NODES = 100_000
"""The most nodes in one game, its variations included."""
MAX_VALUES = 2_000_000
"""The most property values in one game. It bounds the time and memory of parsing."""
DRAW = "Draw"


class GameInfo(NamedTuple):
    """The players, result, date and event of a game. A field that is unknown is empty."""

    first: str = ""
    second: str = ""
    first_rank: str = ""
    second_rank: str = ""
    result: str = ""
    """As in SGF, with B for the first side: `B+3.5`, `W+R`, `W+T`, `W+F`, `B+` or `Draw`."""
    date: str = ""
    """`2024`, `2024-05` or `2024-05-31`."""
    event: str = ""

    @property
    def winner(self) -> Side | None:
        return {"B": Side.FIRST, "W": Side.SECOND}.get(self.result[:1])


class Record(NamedTuple):
    """A game whose main line has been checked, in the form in which it is stored."""

    game: str
    """The game's spec."""
    info: GameInfo
    moves: list[int]
    """The main line, without the passes that the game's notation leaves out."""
    board: bytes
    """The cells at the end of the main line."""
    text: bytes
    """The whole game in UTF-8: as SGF where the game has an SGF form, and else as .plyg."""
    notes: tuple[Note, ...] = ()
    """What had to be assumed in reading it, and what is odd about it."""
    is_charset_guessed: bool = False
    replaces: tuple[bytes, ...] = ()
    """Poorer texts of the same game. In a library it takes the place of an imported one."""
    wthor_numbers: tuple[int, ...] = ()
    """The numbers by which a WTHOR file gives Black, White and the tournament."""
    source: tuple[bytes, int] | None = None
    """If its file is not in UTF-8: the bytes that it is in, and its index among them."""

    @property
    def kind(self) -> str:
        """The game's name."""
        return self.game.partition(":")[0]

    def with_note(self, note: Note) -> "Record":
        return self._replace(notes=(*self.notes, note))


Games: TypeAlias = Iterator[tuple[Record | RecordError, int]]
"""What a format's reader yields: each game or its error, and the offset at which it ends."""


def is_sgf(text: bytes) -> bool:
    """Whether a `Record.text` is SGF."""
    return text.startswith(b"(")


def too_long() -> RecordError:
    return RecordError("a game may have at most {count:,} nodes", count=MAX_NODES)


def too_many_values() -> RecordError:
    return RecordError("a game may have at most {count:,} values or escapes", count=MAX_VALUES)
