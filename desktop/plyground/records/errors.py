"""What there is to say about a record or the library, in a form that the window can translate."""

from plyground.errors import PlygroundError

LONGEST_QUOTE = 40


def printable(text: str) -> str:
    """A file's line breaks and control codes must not reach a terminal."""
    return text if text.isprintable() else "".join(map(_printable_letter, text))


def _printable_letter(letter: str) -> str:
    return letter if letter.isprintable() or letter == "\u3000" else repr(letter)[1:-1]


def quote(text: str | bytes) -> str:
    """A piece of a file, short enough for a message."""
    text = text[: 4 * LONGEST_QUOTE].decode(errors="replace") if isinstance(text, bytes) else text
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


class Note:
    """A clause in English. `template` is written out in the call, for the catalogues to find."""

    def __init__(self, template: str, **values: object) -> None:
        self.template, self.values = template, values

    def __str__(self) -> str:
        return printable(self.template.format(**self.values))


class NotedError(PlygroundError):
    def __init__(self, template: str, **values: object) -> None:
        self.note = Note(template, **values)
        super().__init__(str(self.note))


class RecordError(NotedError, ValueError):
    """A file or a game that cannot be read or written."""


class LibraryError(NotedError):
    """The library cannot be used just now. It is as it was."""
