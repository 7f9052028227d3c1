"""The errors that bad input raises. Each message is one line that names the cause."""

from enum import StrEnum
from functools import partial

BAD_INPUT = 2
"""The exit status for any of them."""


LONGEST_QUOTE = 40


class PlygroundError(Exception):
    """Bad input of any kind. The command line prints it and exits with status 2."""


class SpecError(PlygroundError, ValueError):
    """A game or player spec with an unknown name, key or value."""


class NotationError(PlygroundError, ValueError):
    """Text that is not a move or a board of this game."""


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

    def __reduce__(self) -> tuple[object, ...]:
        """From a worker process. The finished message is no template: it may hold braces."""
        return partial(type(self), self.note.template, **self.note.values), ()


class EngineError(NotedError):
    """Another program, seated as a player, that is missing, dies, hangs or answers wrongly."""


class ForfeitError(EngineError):
    """A bot that has crashed, hung or broken the rules, and so loses the game."""


class ModelError(NotedError):
    """A model's file that is missing, damaged, too new or for another game."""


class ArrangementError(NotedError):
    """Pieces or numbers that make no position of a game, a puzzle or a tree."""


class RatingsError(NotedError):
    """The file of the user's ratings is damaged, too new or out of reach."""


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
