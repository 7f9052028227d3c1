"""GTP's lines: a command with its id and arguments in, a success or a failure out."""

import inspect
import math
import re
from collections.abc import Callable, Iterable, Mapping
from typing import BinaryIO, TypeAlias

from plyground.errors import PlygroundError
from plyground.games import Side

Command: TypeAlias = Callable[..., str | None]
"""A command's handler. It takes the arguments as strings, and its signature says how many."""

MAX_INT = 2**31 - 1

_IGNORED = re.compile(r"#.*|[\x00-\x08\x0a-\x1f\x7f]", re.DOTALL)
_COLOURS = {"b": Side.FIRST, "black": Side.FIRST, "w": Side.SECOND, "white": Side.SECOND}


class CommandError(PlygroundError):
    """A command that has failed. The message is the failure response."""

    def __init__(self, message: str = "syntax error") -> None:
        super().__init__(message)


def serve(commands: Mapping[str, Command], lines: Iterable[bytes], output: BinaryIO) -> None:
    """Answers commands until `quit`, or the end of the input."""
    for line in lines:
        words = re.findall(r"[^ \t]+", _IGNORED.sub("", line.decode(errors="surrogateescape")))
        if not words:
            continue
        number = words.pop(0) if re.fullmatch("[0-9]+", words[0]) else ""
        try:
            status, text = "=", _execute(commands, words)
        except PlygroundError as error:
            status, text = "?", str(error)
        text = re.sub(r"\n+", "\n", text).rstrip("\n")  # An empty line would end the response.
        output.write(f"{status}{number} {text}\n\n".encode(errors="replace"))
        output.flush()
        if words[:1] == ["quit"] and status == "=":
            return


def _execute(commands: Mapping[str, Command], words: list[str]) -> str:
    if not words or words[0] not in commands:
        raise CommandError("unknown command")
    command, arguments = commands[words[0]], words[1:]
    try:
        inspect.signature(command).bind(*arguments)
    except TypeError:
        raise CommandError from None
    return command(*arguments) or ""


def read_colour(word: str) -> Side:
    if word.lower() not in _COLOURS:
        raise CommandError
    return _COLOURS[word.lower()]


def read_int(word: str) -> int:
    if not re.fullmatch("[0-9]{1,10}", word) or int(word) > MAX_INT:
        raise CommandError
    return int(word)


def read_float(word: str) -> float:
    try:
        number = float(word)
    except ValueError:
        raise CommandError from None
    if not math.isfinite(number):
        raise CommandError
    return number


def score_text(margin: float) -> str:
    """Black's margin as GTP writes a score, such as W+2.5."""
    return f"{'B' if margin > 0 else 'W'}+{abs(margin):g}" if margin else "0"
