"""Reads an SGF or GGF file game by game, so that a damaged game does not spoil the others."""

import re

from plyground.errors import RecordError
from plyground.records.formats import ggf, sgf
from plyground.records.formats.sgf.dialects import dialect_of
from plyground.records.record import MAX_NODES, MAX_VALUES, Games, Record, too_long, too_many_values

# The Nihon Ki-in's files have no semicolon before their first node.
START = re.compile(rb"\(\s*;\s*(?:[A-Za-z]{1,64}\s*\[|[;(])|\((?=\s*[A-Z]{2}\[)")

_PLAIN_BYTES = 4 * MAX_NODES
"""A length of text that cannot hold more than MAX_NODES."""
_TOKEN = re.compile(rb"\[(?:[^\\\]]++|\\.)*+\]?|[;()]", re.DOTALL)
_ROOT = re.compile(rb"\(\s{0,9};\s{0,9}(?:GM|FF|SZ|CA)\[")
"""The start of a game, or in rare files of a variation."""
_MOVE = re.compile(rb";\s{0,9}[BW]\[[a-z]{0,2}\]")
_OPENING = re.compile(rb"\A\(\s*;?")


def read(text: bytes) -> Games:
    at = damaged_until = 0
    while found := START.search(text, at):
        start, limit = found.start(), len(text)
        if start < damaged_until and (following := _ROOT.search(text, start + 1)):
            limit = following.start()
        plain = sgf.PLAIN.match(text, start, min(limit, start + _PLAIN_BYTES))
        at, fault = (plain.end(), None) if plain else _end(text, start, limit)
        try:
            if fault:
                raise fault
            if _has_leftovers(text, start, at):
                raise RecordError("a stray closing parenthesis ends the game too early")
            item: Record | RecordError = _read_one(text[start:at], plain)
        except RecordError as error:
            item = error
            if swallowed := _ROOT.search(text, start + 1, at):
                damaged_until, at = at, swallowed.start()
                item = _cut_short() if fault else error
        yield item, at


def _read_one(text: bytes, plain: re.Match[bytes] | None) -> Record:
    if ggf.START.match(text):
        return ggf.read(text)
    game = sgf.Game.of_plain(plain) if plain else sgf.Game.parse(_OPENING.sub(b"(;", text))
    return dialect_of(game).read(game)


def _has_leftovers(text: bytes, start: int, end: int) -> bool:
    """Whether moves follow the game outside any parenthesis, or it is itself such a leftover."""
    following = START.search(text, end, end + _PLAIN_BYTES)
    gap = text[end : following.start() if following else end + _PLAIN_BYTES].strip()
    if not gap:
        return False
    return bool(_MOVE.search(gap) or (gap.startswith(b")") and _MOVE.match(text, start + 1)))


def _end(text: bytes, start: int, limit: int) -> tuple[int, RecordError | None]:
    """Where a game ends, and its error if it is cut short or too long to be parsed."""
    depth = nodes = 0
    for count, token in enumerate(_TOKEN.finditer(text, start, limit)):
        mark = text[token.start()]
        nodes += mark == ord(";")
        depth += (mark == ord("(")) - (mark == ord(")"))
        if max(nodes, depth) > MAX_NODES or count > MAX_VALUES:
            # Its remaining variations must not be taken for games.
            following = _ROOT.search(text, token.end(), limit)
            fault = too_many_values() if count > MAX_VALUES else too_long()
            return following.start() if following else limit, fault
        if depth == 0:
            return token.end(), None
    return limit, _cut_short()


def _cut_short() -> RecordError:
    return RecordError("the game is cut short: it has no closing parenthesis")
