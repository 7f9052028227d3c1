"""From a path to text, within the limits on a record."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from plyground.errors import PlygroundError

MAX_FILE_BYTES = 256 << 20
MAX_NODES = 100_000
"""In one game, its variations included."""

HEAD = 4096
"""The bytes in which a file's encoding is looked for."""
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
WIDER = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
"""Files that name one of these sets often use characters that only its extension has."""
DECLARABLE = {*WIDER, *WIDER.values(), "big5", "cp950", "euc_jp", "iso8859-1", "cp1252", "cp1251"}
GUESSES = ("gb18030", "cp932", "cp949", "latin-1")
"""In all but the last, the second byte of a character may look like a bracket or a backslash."""


class RecordError(PlygroundError, ValueError):
    """A file that cannot be read as a record."""

    def __init__(self, message: str) -> None:
        # It may quote the file, whose line breaks and control codes must not reach a terminal.
        super().__init__("".join(c if c.isprintable() else repr(c)[1:-1] for c in message))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe has no size, so the reading is bounded too.
            if path.stat().st_size <= MAX_FILE_BYTES:
                data = file.read(MAX_FILE_BYTES + 1)
                if len(data) <= MAX_FILE_BYTES:
                    return data
    except OSError as error:
        raise RecordError(f"it cannot be read: {error.strerror or error}") from None
    raise RecordError(f"a record may be at most {MAX_FILE_BYTES >> 20} MB")


def decode(data: bytes, declared: str | None, fit: Callable[[str], int]) -> str:
    """Never fails. The content counts for more than the charset that the file `declared`.

    Where neither tells, it takes the reading with the highest `fit` to the file's format.
    """
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if wide := re.match(rb"(?:[^\0]\0){4}|((?:\0[^\0]){4})", data):
        return data.decode("utf-16-be" if wide[1] else "utf-16-le", "replace")
    for text in _readings(data, filter(None, ("utf-8", _known(declared)))):
        return text
    return max(_readings(data, GUESSES), key=fit)


def _readings(data: bytes, encodings: Iterable[str]) -> Iterator[str]:
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            yield data.decode(encoding)


def _known(charset: str | None) -> str | None:
    try:
        name = codecs.lookup(charset or "").name
    except (LookupError, ValueError):
        return None
    return WIDER.get(name, name) if name in DECLARABLE else None
