"""The errors that bad input raises. Each message is one line that names the cause."""

import errno
import re
from enum import StrEnum
from functools import partial

BAD_INPUT = 2
"""The exit status of a command that any of these errors ends."""
LONGEST_QUOTE = 40
MAX_MESSAGE = 10_000
"""The longest message that stays whole. It has room for two paths, or for the moves of a game."""
KEPT_START, KEPT_END = 80, 200
"""What is kept of a longer one. The cause mostly comes last."""

_LONG_WORD = re.compile(r"([^\s/\\]{40})[^\s/\\]{240,}([^\s/\\]{20})")
"""A word that is longer than a file's name can be."""


def shorten(text: str, longest: int = MAX_MESSAGE) -> str:
    """`text` without the middle of what is absurdly long, such as a megabyte given as a move."""
    if len(text) > longest:
        text = f"{text[:KEPT_START]}...{text[-KEPT_END:]}"
    return _LONG_WORD.sub(r"\1...\2", text)


class PlygroundError(Exception):
    """Bad input of any kind. The command line prints it and exits with status 2."""

    def __init__(self, *args: object) -> None:
        super().__init__(*(shorten(each) if type(each) is str else each for each in args))


class SpecError(PlygroundError, ValueError):
    """A game or player spec with an unknown name, key or value."""


class NotationError(PlygroundError, ValueError):
    """Text that is not a move or a board of this game."""


def printable(text: str) -> str:
    """`text` with line breaks and control codes escaped, so that a terminal can show it."""
    return text if text.isprintable() else "".join(map(_escape, text))


def _escape(char: str) -> str:
    return char if char.isprintable() or char == "\u3000" else repr(char)[1:-1]


def quote(text: str | bytes) -> str:
    """An excerpt of a file, cut short enough for a message."""
    text = text[: 4 * LONGEST_QUOTE].decode(errors="replace") if isinstance(text, bytes) else text
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


class Note:
    """A message to translate. Pass `template` as a literal, so that the catalogues find it."""

    def __init__(self, template: str, **values: object) -> None:
        self.template, self.values = template, values
        for key, value in values.items():
            if (short := shorten(text := str(value))) != text:
                values[key] = short

    def __str__(self) -> str:
        return printable(self.template.format(**self.values))


class NotedError(PlygroundError):
    """An error whose message is a `Note`, which the window shows in the user's language."""

    def __init__(self, template: str, **values: object) -> None:
        self.note = Note(template, **values)
        super().__init__(str(self.note))

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles the template, since the formatted message may hold braces."""
        return partial(type(self), self.note.template, **self.note.values), ()


class EngineError(NotedError):
    """An external engine that is missing, dies, hangs or answers wrongly."""


class ForfeitError(EngineError):
    """A bot that has crashed, hung or broken the rules, and so loses the game."""


class UserCodeError(NotedError):
    """A user's Python file that is missing, fails, hangs or breaks its contract."""


class ModelError(NotedError):
    """A model's file that is missing, damaged, too new or for another game."""


class ArrangementError(NotedError):
    """Pieces or numbers that make no position of a game, a puzzle or a tree."""


class RatingsError(NotedError):
    """A file of ratings or of profiles that is damaged, too new or unreadable."""


class PuzzleError(NotedError):
    """A file of puzzles, or of a person's progress in them, that cannot be used."""


class RecordError(NotedError, ValueError):
    """A file or a game that cannot be read or written."""


class LibraryError(NotedError):
    """A library that cannot be used just now. Its content is unchanged."""


class TrainingError(NotedError):
    """Self-play or training that cannot go on. The games that were stored before it are kept."""


class ResourceError(NotedError):
    """The system has refused a thread, a process or an open file."""


def explained(error: Exception) -> Exception:
    """The ResourceError behind one of Python's own errors, or else `error` itself."""
    if isinstance(error, RuntimeError) and str(error) == "can't start new thread":
        return ResourceError("a thread cannot be started: the system allows no more just now")
    shortages = errno.EAGAIN, errno.ENOMEM, errno.EMFILE, errno.ENFILE
    if isinstance(error, OSError) and error.errno in shortages:
        return ResourceError("the system has run short: {cause}", cause=error.strerror)
    return error


class Illegal(StrEnum):
    """Why a move cannot be played. The value finishes the sentence "c4 is illegal: ..."."""

    GAME_OVER = "the game is over"
    OFF_BOARD = "it is not on the board"
    OCCUPIED = "the cell is taken"
    BLOCKED = "the cell is blocked"
    KO = "it retakes a ko at once"
    SUPERKO = "it repeats an earlier position"
    SUICIDE = "the stone would have no liberties"
    FLIPS_NOTHING = "it flips nothing"
    NOT_ALLOWED = "the rules do not allow it"
    OVERLINE = "it makes a row of more than five"
    DOUBLE_FOUR = "it makes two fours"
    DOUBLE_THREE = "it makes two open threes"
    NO_PASS = "passing is not allowed here"
    NOT_IN_LINE = "a queen moves in a straight line"
    NOT_A_JUMP = "it is not a knight's jump away"
    PATH_BLOCKED = "the path is blocked"


class IllegalMoveError(PlygroundError, ValueError):
    """A well-formed move that the rules forbid."""

    def __init__(self, move: str, reason: Illegal) -> None:
        super().__init__(move, reason)
        self.move = move
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.move} is illegal: {self.reason}"
