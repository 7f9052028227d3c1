"""Converts records to UTF-8, by the byte-order mark, the declared charset, or else a guess."""

import codecs
import itertools
import re
from collections.abc import Iterator
from contextlib import suppress

GUESSED = ("cp949", "cp932", "gb18030", "cp950", "cp1252", "cp1251")
"""The charsets that records come in. EUC-JP is rare, and would be mistaken for Korean names."""
SUPERSETS = {
    **dict.fromkeys(("gb2312", "gbk"), "gb18030"),
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "cp950",
    "iso8859-1": "cp1252",
}
"""Files that declare one of these often use characters that only its superset has."""
SAMPLE_WORDS = 2000
CHUNK = 1 << 20

_BOMS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}
_UTF16 = re.compile(rb"(?:[\t-~]\0){4}")
_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+(?:[\x80-\xff][0-9@-\xff]?[A-Za-z]*+)++")
_DECLARED = re.compile(rb"CA\s{0,9}\[\s*([\w -]{1,40})\]")
_GAME = re.compile(rb"(?<=[)\n])\((?=\s{0,9};\s{0,9}(?:GM|FF|SZ|CA|AP|PB|PW|EV)\[)")


def to_utf8(data: bytes) -> tuple[bytes, dict[int, str]]:
    """The text with LF line ends, and the charset guessed from each offset on ("" if none is)."""
    parts, guesses, offset = [], {}, 0
    for part, guess in _decode(data):
        part = part.replace(codecs.BOM_UTF8, b"").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        parts.append(part)
        guesses[offset], offset = guess, offset + len(part)
    return b"".join(parts), guesses


def non_ascii_words(data: bytes) -> bytes:
    """The words that tell the charset, once each and one to a line: spaces suggest Korean."""
    words = itertools.islice(_WORD.finditer(data), SAMPLE_WORDS)
    return b"\n".join(dict.fromkeys(word[0] for word in words))


def guess_charset(data: bytes) -> str:
    """The likeliest of `GUESSED`."""
    import chardet  # It takes 0.1 to 0.3 s to load, and few files need it.

    return chardet.detect(non_ascii_words(data), include_encodings=GUESSED)["encoding"] or "cp1252"


def _decode(data: bytes) -> Iterator[tuple[bytes, str]]:
    """The parts of the text in UTF-8, each with its charset if that is a guess."""
    wide = next((charset for boms, charset in _BOMS.items() if data.startswith(boms)), None)
    if not wide and (found := _UTF16.search(data, 0, 256)):
        wide = "utf-16-be" if found.start() % 2 else "utf-16-le"
    if wide or _is_utf8(data):
        yield data.decode(wide, "replace").encode() if wide else data, ""
        return
    # In a collection that was joined from SGF files, each game declares its own charset.
    starts = [0, *(game.start() for game in _GAME.finditer(data)), len(data)]
    games = [data[start:end] for start, end in itertools.pairwise(starts)]
    known = [_known_charset(game) for game in games]
    unknown = b"\n".join(game for game, charset in zip(games, known, strict=True) if not charset)
    guess = guess_charset(unknown) if unknown else ""
    for game, charset in zip(games, known, strict=True):
        text = game.decode(charset or _codec(guess), "replace")
        yield text.encode(errors="replace"), "" if charset else guess


def _is_utf8(data: bytes) -> bool:
    """Checks in chunks, since the decoded text of a large file could take a gigabyte."""
    chunks = (data[at : at + CHUNK] for at in range(0, len(data), CHUNK))
    with suppress(UnicodeDecodeError):
        return all(codecs.iterdecode(chunks, "utf-8"))
    return False


def _known_charset(game: bytes) -> str | None:
    """UTF-8 or else the declared charset, if it fits. A server may cut a name inside a letter."""
    if game.isascii():
        return "ascii"
    declared, words = _DECLARED.search(game), b"(;[" + non_ascii_words(game)
    for name in ("utf-8", declared[1].decode()) if declared else ("utf-8",):
        with suppress(LookupError, UnicodeError):
            text = words.decode(codec := _codec(name), "replace")
            letters = len(text) - len(text.encode("ascii", "ignore"))
            if text.startswith("(;[") and 4 * text.count("\ufffd") <= letters:
                return codec
    return None


def _codec(charset: str) -> str:
    name = codecs.lookup(charset).name
    return SUPERSETS.get(name, name)
