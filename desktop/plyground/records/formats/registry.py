"""The table of file formats. A new format is one module in this folder and one line in FORMATS."""

import re
from collections.abc import Callable, Container
from typing import NamedTuple

from plyground.errors import Note
from plyground.games import GAMES
from plyground.records.formats import collection, edax, ggf, gib, ngf, plyg, transcript, ugf
from plyground.records.formats.pgn import reader as pgn_reader
from plyground.records.formats.pgn import writer as pgn_writer
from plyground.records.formats.sgf.dialects import DIALECTS
from plyground.records.record import Games


class Writer(NamedTuple):
    """How a format is written."""

    write: Callable[[bytes, set[Note]], bytes]
    """Converts a `Record.text`, and adds to the set a note on whatever is lost or changed."""
    kinds: Container[str]
    """The games that the format can hold."""
    is_lossless: bool = False
    """Whether it keeps all of a `Record.text`."""


class Format(NamedTuple):
    """A file format. A file is recognised by its content, and written as its suffix says."""

    name: str
    suffixes: str
    """Separated by spaces. The first is the one that is written."""
    read: Callable[[bytes], Games] | None = None
    """Takes the whole file, in UTF-8 and with LF line ends."""
    start: re.Pattern[bytes] | None = None
    """Matches where a game begins. The format with the earliest match reads the file."""
    writer: Writer | None = None
    detect: Callable[[bytes], bool] | None = None
    """It is given the head of a file in which no `start` matches."""


_SGF = Writer(lambda text, _lost: text, DIALECTS, is_lossless=True)
_PLYG = Writer(lambda text, _lost: text, GAMES.keys() - DIALECTS.keys(), is_lossless=True)
_PGN = Writer(pgn_writer.write, ["othello"])
_TRANSCRIPT = Writer(transcript.write, ["othello"])

FORMATS = (
    Format("SGF", ".sgf .sgfs", collection.read, collection.START, _SGF),
    Format("GIB", ".gib", gib.read, gib.START),
    Format("NGF", ".ngf", ngf.read, ngf.START),
    Format("UGF", ".ugf .ugi", ugf.read, ugf.START),
    Format("GGF", ".ggf", collection.read, collection.START, Writer(ggf.write, ["othello"])),
    Format("PGN", ".pgn", pgn_reader.read, pgn_reader.START, _PGN, pgn_reader.is_pgn),
    Format("", ".edax.sgf", writer=Writer(edax.write, ["othello"])),
    Format("WTHOR", ".wtb"),  # It is binary and its names are in other files: see Scanner.
    Format("", ".txt .obf", transcript.read, writer=_TRANSCRIPT, detect=transcript.is_transcript),
    Format("PLYG", ".plyg", plyg.read, plyg.START, _PLYG),
)
WRITERS = {each.suffixes.split()[0]: each.writer for each in FORMATS if each.writer}
"""By suffix."""
RECORD_SUFFIXES = tuple({suffix for each in FORMATS for suffix in each.suffixes.split()} - {".txt"})
"""The suffixes that only records have."""
