"""The controller's side of the Go Text Protocol: a command out, and its response back."""

import os
import re
import shlex
import shutil
from pathlib import PurePath
from time import perf_counter

from plyground.errors import EngineError, SpecError
from plyground.search import StopFlag
from plyground.system.process import Process, quoted

PATIENCE = 30
"""Seconds for any answer but a move. The first includes the program's start."""
MOST_LINES = 1000
GAMES_FOLDER = "/usr/games"
"""Where Debian puts engines. It is not on every user's PATH."""

_START = re.compile(r"([=?])\d*(?:\s+(.*))?")


class RefusedError(EngineError):
    """A failure response, after which the engine goes on."""


class Client:
    def __init__(self, command: list[str]) -> None:
        self.name = program_name(command)
        self._process = Process([find_program(command[0]) or command[0], *command[1:]], self.name)
        self._owed = 0
        """Responses that are yet to be read. Only the newest is wanted."""
        self._patience: float = PATIENCE
        self._lines: list[str] = []

    def ask(self, command: str, stop: StopFlag | None = None, patience: float = PATIENCE) -> str:
        self._process.send(command)
        self._patience = max(patience, self._patience if self._owed else 0)
        self._owed += 1
        while True:
            status, text = self._response(stop)
            self._owed -= 1
            if not self._owed:
                break
        return self._accepted(command, status, text)

    def ask_all(self, commands: list[str]) -> list[str]:
        """Quicker than one by one. A refusal does not keep the rest from being carried out."""
        self._process.send("\n".join(commands))
        responses = [self._response(None) for _ in range(self._owed + len(commands))]
        pairs = zip(commands, responses[self._owed :], strict=True)
        self._owed = 0
        return [self._accepted(command, *response) for command, response in pairs]

    def close(self) -> None:
        self._process.close()

    def _accepted(self, command: str, status: str, text: str) -> str:
        if status == "?":
            raise RefusedError(
                "{name} refused {command!r}: {reason}",
                name=self.name,
                command=quoted(command),
                reason=quoted(text),
            )
        return text

    def _response(self, stop: StopFlag | None) -> tuple[str, str]:
        """Whatever comes before it, such as a banner, is skipped."""
        since, lines = perf_counter(), self._lines
        while (line := self._process.receive(since, self._patience, stop)) or not lines:
            if len(lines) == MOST_LINES:
                raise EngineError("{name} gave an answer that has no end", name=self.name)
            if lines or _START.fullmatch(line):
                lines.append(line)
        self._lines = []
        start = _START.fullmatch(lines[0])
        assert start is not None
        return start[1], "\n".join([start[2] or "", *lines[1:]]).strip()


def split_command(line: str) -> list[str]:
    """Quotes keep spaces together. On Windows a backslash belongs to a path, and is no escape."""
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
