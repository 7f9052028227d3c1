"""Converts records to UTF-8, by the byte-order mark, a named or declared charset, or a guess."""

import codecs
import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from plyground.errors import RecordError, quote

GUESSED = ("cp949", "cp932", "gb18030", "cp950", "cp1252", "cp1251")
"""The charsets that records come in."""
EUC_JP = "euc_jis_2004"
"""chardet's name for it. It is guessed too, except where the text may be just Korean names."""
COMMON = (*GUESSED, "euc_jp", "koi8-r", "cp1250")
"""The charsets that the window offers, and that an earlier import may have taken a file for."""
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
_CUT_WORD = re.compile(rb"((?:[\x80-\xff][@-\xff]){4,}+)[\x80-\xff]")
_LETTER = re.compile(rb"[\x80-\xff][@-\xff]")
_HANGUL = re.compile(rb"(?:[\0-\x7f]|[\xb0-\xc8][\xa1-\xfe])*+")
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{3}|(?:[\x81-\x90\xa1-\xbf][@-\xff]){2}")
_TWO_BYTE_UTF8 = re.compile(rb"(?:\n|[\xc2-\xdf][\xa1-\xbf]){1,5}")
_VALUE_END = re.compile(
    rb"(?<=[\x80-\xff])(?=\](?:[\s;()]{0,9}[A-Z]{1,2}\[|[\s)]{0,9}\)\s{0,9}\Z)"
    rb"|\\\]\s{0,9}\\[\[H])"
)
"""The end of a value of SGF or GIB, which must not be taken for the rest of a letter cut short."""
_DECLARED = re.compile(rb"(?:CA\s{0,9}\[\s*|\nLang=)([\w -]{1,40})[\]\r\n]")
_GAME = re.compile(
    rb"(?<=[)\n])\((?=\s{0,9};\s{0,9}(?:GM|FF|SZ|CA|AP|PB|PW|EV)\[)|(?<=\n)\[Header\]"
)


class Part(NamedTuple):
    """A stretch of a file, mostly one game, and the charset by which it was decoded."""

    data: bytes
    charset: str
    is_guessed: bool


def check_charset(name: str) -> str:
    """The codec for a charset that the user names. Raises RecordError if there is none."""
    with suppress(LookupError, ValueError):
        b"\xff".decode(codec := _codec(name.strip()), "replace")
        if "escape" not in codec:
            return codec
    raise RecordError(
        "there is no charset named {name!r}; try one of {names}",
        name=quote(name),
        names=", ".join(COMMON),
    )


def to_utf8(data: bytes, charset: str | None = None) -> tuple[bytes, dict[int, Part | None]]:
    """The text with LF line ends, and what it was decoded from, by the offset of each part.

    `charset` overrules what the file declares, and the guess.
    """
    texts, parts, offset = [], {}, 0
    for text, part in _decode(data, charset):
        text = text.replace(codecs.BOM_UTF8, b"").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        texts.append(text)
        parts[offset], offset = part, offset + len(text)
    return b"".join(texts), parts


def non_ascii_words(data: bytes) -> bytes:
    """The words that tell the charset, once each and one to a line: spaces suggest Korean."""
    words = (word[0] for piece in _VALUE_END.split(data) for word in _WORD.finditer(piece))
    return b"\n".join(dict.fromkeys(itertools.islice(words, SAMPLE_WORDS)))


def guess_charset(data: bytes) -> str:
    """The likeliest of `GUESSED` and EUC-JP."""
    import chardet  # It takes 0.1 to 0.3 s to load, and few files need it.

    sample = _sample(data)
    charsets = GUESSED if _HANGUL.fullmatch(sample) else (*GUESSED, EUC_JP)
    return chardet.detect(sample, include_encodings=charsets)["encoding"] or "cp1252"


def _sample(data: bytes) -> bytes:
    """The non-ASCII words, without what would make chardet rule out the right charset."""
    # It forgives no bad letter, and servers cut long values anywhere.
    words = non_ascii_words(data).split(b"\n")
    sample = b"\n".join(cut[1] if (cut := _CUT_WORD.fullmatch(word)) else word for word in words)
    # It wants 4 different lead bytes among 8 or more letters, and all of hiragana has one.
    letters = list(_LETTER.finditer(sample))
    is_uniform = len(letters) >= 8 and len({letter[0][0] for letter in letters}) < 4
    return sample[: letters[6].end()] if is_uniform else sample


def _decode(data: bytes, named: str | None) -> Iterator[tuple[bytes, Part | None]]:
    """The parts of the text in UTF-8."""
    whole = next((charset for boms, charset in _BOMS.items() if data.startswith(boms)), None)
    if not whole and named and b"\x1b$B(;".decode(named, "replace") != "\x1b$B(;":
        whole = named  # Bytes that look like ASCII are not, as in UTF-16 and ISO-2022-JP.
    if not whole and (found := _UTF16.search(data, 0, 256)):
        whole = "utf-16-be" if found.start() % 2 else "utf-16-le"
    if whole:
        part = Part(data, whole, False) if whole == named else None
        yield data.decode(whole, "replace").encode(errors="replace"), part
        return
    if not named and _is_utf8(data):
        yield data, None
        return
    # In a collection that was joined from files, each game declares its own charset.
    starts = [0, *(game.start() for game in _GAME.finditer(data)), len(data)]
    games = [data[start:end] for start, end in itertools.pairwise(starts)]
    known = [_known_charset(game, named) for game in games]
    unknown = b"\n".join(game for game, charset in zip(games, known, strict=True) if not charset)
    guess = guess_charset(unknown) if unknown else ""
    for game, charset in zip(games, known, strict=True):
        part = None if charset == "ascii" else Part(game, charset or guess, not charset)
        yield _text(game, charset or _codec(guess)).encode(errors="replace"), part


def _text(data: bytes, codec: str) -> str:
    return "".join(piece.decode(codec, "replace") for piece in _VALUE_END.split(data))


def _is_utf8(data: bytes) -> bool:
    """Checks in chunks, since the decoded text of a large file could take a gigabyte."""
    chunks = (data[at : at + CHUNK] for at in range(0, len(data), CHUNK))
    with suppress(UnicodeDecodeError):
        return all(codecs.iterdecode(chunks, "utf-8"))
    return False


def _known_charset(game: bytes, named: str | None) -> str | None:
    """UTF-8, or else the named charset, or else the declared one if it fits."""
    if game.isascii():
        return "ascii"
    words = non_ascii_words(game)
    if _fits(words, "utf-8"):
        # One short Chinese or Korean name in fifty is valid UTF-8 by chance.
        is_chance = named in ("gb18030", "cp949", "cp950", "euc_jp")
        return named if is_chance and _TWO_BYTE_UTF8.fullmatch(words) else "utf-8"
    if named or not (declared := _DECLARED.search(game)):
        return named
    with suppress(LookupError, UnicodeError):
        codec = _codec(declared[1].decode())
        # ISO-8859-1 is SGF's default, which programs write whatever the text is in.
        if _fits(words, codec) and not (codec == "cp1252" and _NOT_WESTERN.search(words)):
            return codec
    return None


def _fits(words: bytes, codec: str) -> bool:
    """Whether most letters can be decoded. A server may cut a name inside a letter."""
    text = (b"(;[" + words).decode(codec, "replace")
    letters = len(text) - len(text.encode("ascii", "ignore"))
    return text.startswith("(;[") and 4 * text.count("\ufffd") <= letters


def _codec(charset: str) -> str:
    name = codecs.lookup(charset).name
    return SUPERSETS.get(name, name)
