"""Repairs the syntax errors that programs and people commonly leave in SGF."""

import re

from plyground.errors import Note, RecordError, quote

_TOKEN = re.compile(rb"[;()\[]|[A-Za-z]{1,64}(?=\s{0,9}\[)")
_TO_BRACKET = re.compile(rb"(?:[^\\\]]++|\\.)*+\]", re.DOTALL)
_SYNTAX = re.compile(rb"\s{0,99}(?:[;()\[]|[A-Z][A-Za-z]{0,63}\s{0,9}\[)")
_STRAY_THEN_MOVE = re.compile(rb"[^\[\]]*?(?:[;(]\s{0,9}[BW]\[|\)\Z)")
_STRAY_THEN_PROPERTY = re.compile(rb"[^\[\]]*?(?<![A-Za-z])[A-Z]{1,2}\[")
_BROKEN_MOVE = re.compile(rb"\]|\b[BW](?:[a-t]{2})?\b")


def repair(text: bytes) -> tuple[bytes, tuple[Note, ...]]:
    """A game with bare brackets escaped, branches opened by `;`, and stray characters removed."""
    pieces: list[bytes] = []
    notes: tuple[Note, ...] = ()
    at = 0
    while token := _TOKEN.search(text, at):
        if stray := text[at : token.start()].strip():
            if _BROKEN_MOVE.search(stray):  # To skip it would lose a move or a value.
                raise RecordError("the SGF is damaged: {cause}", cause=quote(stray))
            note = Note("stray characters such as {text} are ignored", text=quote(stray))
            notes = notes or (note,)
        piece, at = _value(text, token.end()) if token[0] == b"[" else (token[0], token.end())
        if pieces[-1:] == [b"("] and piece.isalpha():
            pieces.append(b";")
        pieces.append(piece)
    return b"".join(pieces), notes


def _value(text: bytes, at: int) -> tuple[bytes, int]:
    """The value whose text begins at `at`, with its brackets, and the offset after it."""
    parts, depth = [], 1
    while part := _TO_BRACKET.match(text, at):
        parts.append(part[0][:-1])
        at, depth = part.end(), depth + part[0].count(b"[") - 1
        is_closed = _SYNTAX.match(text, at) or _STRAY_THEN_MOVE.match(text, at)
        if is_closed or (depth <= 0 and _STRAY_THEN_PROPERTY.match(text, at)):
            return b"[%s]" % rb"\]".join(parts), at
    return b"[", len(text)
