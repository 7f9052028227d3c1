"""Matches a WTHOR game with its twin: the same game, imported with fewer or with more names.

WTHOR gives players and tournaments by number, and a stored game has either the number or the name.
So twins are found by all the rest of their text, and each stored game is matched only once.
"""

import itertools
from collections import defaultdict

from plyground.records.formats import wthor
from plyground.records.library.filters import Filter, Origin
from plyground.records.library.store import Library
from plyground.records.record import Record

MAX_CANDIDATES = 1000
"""The most stored games with the same moves that one game is compared with."""


class Twins:
    """The stored games that the games of one WTHOR file, which is of one year, may be."""

    def __init__(self, library: Library, year: str) -> None:
        self._unmatched: defaultdict[bytes, dict[bytes, None]] = defaultdict(dict)
        self._matched: dict[bytes, Record] = {}
        wanted = Filter(game="othello", origin=Origin.IMPORTED, since=year, until=year)
        for _kind, text in library.texts(wanted):
            self._unmatched[wthor.without_names(text)][text] = None

    def merge(self, record: Record) -> Record:
        """The record with all the names that it or its twin has, and set to replace that twin."""
        if not self._unmatched:
            return record
        if record.text not in self._matched:  # A file may list a game twice.
            self._matched[record.text] = self._merge(record)
        return self._matched[record.text]

    def _merge(self, record: Record) -> Record:
        stored = self._unmatched.get(wthor.without_names(record.text), {})
        is_stored = record.text in stored
        stored.pop(record.text, None)
        for text in list(itertools.islice(stored, MAX_CANDIDATES)):
            merged = wthor.with_names_from(record, text)
            # Of a game that is there, only a second copy with fewer names is a twin.
            if merged and (not is_stored or merged.text == record.text):
                del stored[text]
                return merged._replace(replaces=(text,) if text != merged.text else ())
        return record
