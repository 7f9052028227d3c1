"""The controller's side of the Go Text Protocol: a command out, and its response back."""

import os
import re
import shlex
import shutil
from pathlib import PurePath
from time import perf_counter

from plyground.errors import EngineError, SpecError
from plyground.search import StopFlag
from plyground.system.process import Process, excerpt

TIMEOUT = 30
"""The seconds for any response but a move. The first includes the program's start."""
MAX_LINES = 1000
GAMES_FOLDER = "/usr/games"
"""The folder where Debian puts engines. It is not on every user's PATH."""

_START = re.compile(r"([=?])\d*(?:\s+(.*))?")


class RefusedError(EngineError):
    """A failure response, after which the engine goes on."""


class Client:
    """A running GTP engine, to which commands can be sent."""

    def __init__(self, command: list[str]) -> None:
        self.name = program_name(command)
        self._process = Process([find_program(command[0]) or command[0], *command[1:]], self.name)
        self._pending = 0
        """The number of responses that are yet to be read, with those that a stop left behind."""
        self._timeout: float = TIMEOUT
        self._lines: list[str] = []

    def ask(self, command: str, stop: StopFlag | None = None, timeout: float = TIMEOUT) -> str:
        return self.ask_all([command], stop, timeout)[0]

    def ask_all(
        self, commands: list[str], stop: StopFlag | None = None, timeout: float = TIMEOUT
    ) -> list[str]:
        """Sends several commands at once. A refusal does not keep the rest from being run."""
        self._process.send("\n".join(commands))
        self._timeout = max(timeout, self._timeout if self._pending else 0)
        self._pending += len(commands)
        responses = [self._read_response(stop) for _ in range(self._pending)][-len(commands) :]
        for command, (status, text) in zip(commands, responses, strict=True):
            if status == "?":
                raise RefusedError(
                    "{name} refused {command!r}: {reason}",
                    name=self.name,
                    command=excerpt(command),
                    reason=excerpt(text),
                )
        return [text for _status, text in responses]

    def close(self) -> None:
        self._process.close()

    def _read_response(self, stop: StopFlag | None) -> tuple[str, str]:
        """Reads a response's status and text. Whatever comes first, as a banner, is skipped."""
        since, lines = perf_counter(), self._lines
        while (line := self._process.receive(since, self._timeout, stop)) or not lines:
            if len(lines) == MAX_LINES:
                raise EngineError("{name} gave an answer that has no end", name=self.name)
            if lines or _START.fullmatch(line):
                lines.append(line)
        self._lines, self._pending = [], self._pending - 1
        start = _START.fullmatch(lines[0])
        assert start is not None
        return start[1], "\n".join([start[2] or "", *lines[1:]]).strip()


def split_command(line: str) -> list[str]:
    """Splits a command line as a shell does. On Windows a backslash is no escape, for paths."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if os.name == "nt":
        lexer.escape, lexer.quotes = "", '"'
    try:
        words = list(lexer)
    except ValueError as error:
        raise SpecError(f"gtp: the command cannot be read: {str(error).lower()}") from None
    if not words or not words[0]:
        raise SpecError("gtp needs a command, as in gtp:gnugo --mode gtp")
    return [os.path.expanduser(word) for word in words]  # noqa: PTH111 - a Path would change "./"


def program_name(command: list[str]) -> str:
    return PurePath(command[0]).name


def find_program(name: str) -> str | None:
    return shutil.which(name) or shutil.which(name, path=GAMES_FOLDER)
