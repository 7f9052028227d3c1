"""GTP's lines: a command with its id and arguments in, a success or a failure out."""

import inspect
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import BinaryIO, NamedTuple, TypeAlias

from plyground.errors import Note, PlygroundError
from plyground.games import Position, Side
from plyground.system.notices import notify
from plyground.system.stop import StopFlag

Command: TypeAlias = Callable[..., "str | Stream | None"]
"""A command's handler. It takes the arguments as strings, and its signature says how many."""

MAX_INT = 2**31 - 1

_IGNORED = re.compile(r"#.*|[\x00-\x08\x0a-\x1f\x7f]", re.DOTALL)
_COLOURS = {"b": Side.FIRST, "black": Side.FIRST, "w": Side.SECOND, "white": Side.SECOND}


class CommandError(PlygroundError):
    """A command that has failed. The message is the failure response."""

    def __init__(self, message: str = "syntax error") -> None:
        super().__init__(message)


class Stream(NamedTuple):
    """A response that is written line by line, as `run` gives them to its first argument."""

    run: Callable[[Callable[[str], None], StopFlag], None]
    is_endless: bool
    """Whether it goes on until the next line of input sets the flag."""


def serve(commands: Mapping[str, Command], lines: Iterable[bytes], output: BinaryIO) -> None:
    """Answers commands until `quit`, or the end of the input."""

    def write(text: str) -> None:
        output.write(f"{text}\n".encode(errors="replace"))
        output.flush()

    with ExitStack() as streaming:
        for line in lines:
            streaming.close()
            words = re.findall(r"[^ \t]+", _IGNORED.sub("", line.decode(errors="surrogateescape")))
            if not words:
                continue
            number = words.pop(0) if re.fullmatch("[0-9]+", words[0]) else ""
            try:
                status, answer = "=", _execute(commands, words)
            except PlygroundError as error:
                status, answer = "?", str(error)
            if isinstance(answer, Stream):
                write(f"={number}")
                streaming.enter_context(_running(answer, write))
                if not answer.is_endless:
                    streaming.close()
                continue
            text = re.sub(r"\n+", "\n", answer).rstrip(
                "\n"
            )  # An empty line would end the response.
            write(f"{status}{number} {text}\n")
            if words[:1] == ["quit"] and status == "=":
                return


@contextmanager
def _running(stream: Stream, write: Callable[[str], None]) -> Iterator[None]:
    """Writes a stream while the block waits for input, and ends the response after it."""
    stop = StopFlag()

    def run() -> None:
        try:
            stream.run(write, stop)
        except PlygroundError as error:  # It is too late for a failure response.
            notify(Note("{cause}", cause=error))

    if not stream.is_endless:
        run()
        yield
    else:
        with ThreadPoolExecutor(1, "analysis") as thread:
            running = thread.submit(run)
            try:
                yield
            finally:
                stop.set()
        running.result()
    write("")


def _execute(commands: Mapping[str, Command], words: list[str]) -> "str | Stream":
    if not words or words[0] not in commands:
        raise CommandError("unknown command")
    command, arguments = commands[words[0]], words[1:]
    try:
        inspect.signature(command).bind(*arguments)
    except TypeError:
        raise CommandError from None
    return command(*arguments) or ""


def vertex_of(position: Position, move: int) -> str:
    return "pass" if move == position.pass_move else position.format_move(move).upper()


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
