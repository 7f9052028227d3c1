"""The controller's side of the Go Text Protocol: a command out, and its response back."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from plyground.errors import EngineError
from plyground.gtp.command_line import CommandLine
from plyground.gtp.startup import Startup
from plyground.search import StopFlag
from plyground.system.process import Process, excerpt

TIMEOUT = 30
"""The seconds for any response but a move, once the program has started."""
MAX_LINES = 1000

_START = re.compile(r"([=?])\d*(?:\s+(.*))?")


class RefusedError(EngineError):
    """A failure response, after which the engine goes on."""


class Client:
    """A running GTP engine, to which commands can be sent."""

    def __init__(self, command: CommandLine) -> None:
        self.name = name = command.name
        if command.lacks_folder:
            raise EngineError(
                "{name} could not be started: there is no folder {path}",
                name=name,
                path=command.folder,
            )
        words = [command.find_program() or command.words[0], *command.words[1:]]
        self._process = Process(words, name, command.folder)
        self._is_starting = self._is_streaming = False
        self._pending = 0
        """The number of responses that are yet to be read, with those that a stop left behind."""
        self._timeout: float = TIMEOUT
        self._lines: list[str] = []

    @contextmanager
    def starting(self) -> Iterator[None]:
        """Lets the commands of the block take any time, and shows that the engine is starting.

        The program is ended if the block fails or is stopped.
        """
        self._is_starting = True
        try:
            with Startup(self._process):
                yield
        except BaseException:
            self.close()
            raise
        self._is_starting = False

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
            self._raise_if_refused(command, status, text)
        return [text for _status, text in responses]

    def stream(self, command: str, stop: StopFlag) -> Iterator[str]:
        """Yields the lines of a response that goes on until the next command, which then skips it.

        It ends when `stop` is set, or when the engine ends the response.
        """
        self.ask("name", stop)  # This also ends the last stream.
        self._process.send(command)
        self._pending, since = 1, perf_counter()
        while not (start := _START.fullmatch(self._process.receive(since, self._timeout, stop))):
            pass
        self._lines, self._is_streaming = [start[0]], start[1] == "="
        if not self._is_streaming:
            self._raise_if_refused(command, *self._read_response(stop))
        line = start[2] or "-"
        while line:
            yield line
            line = self._process.receive(perf_counter(), self._timeout, stop)
        self._lines, self._pending, self._is_streaming = [], 0, False

    def close(self) -> None:
        self._process.close()

    def _raise_if_refused(self, command: str, status: str, text: str) -> None:
        if status == "?":
            raise RefusedError(
                "{name} refused {command!r}: {reason}",
                name=self.name,
                command=excerpt(command),
                reason=excerpt(text),
            )

    def _read_response(self, stop: StopFlag | None) -> tuple[str, str]:
        """Reads a response's status and text. Whatever comes first, as a banner, is skipped."""
        since, lines = perf_counter(), self._lines
        timeout = math.inf if self._is_starting else self._timeout
        while (line := self._process.receive(since, timeout, stop)) or not lines:
            if len(lines) == MAX_LINES:
                raise EngineError("{name} gave an answer that has no end", name=self.name)
            if self._is_streaming:
                continue
            if lines or _START.fullmatch(line):
                lines.append(line)
            elif line:
                self._process.note_line(line)
        self._lines, self._pending, self._is_streaming = [], self._pending - 1, False
        start = _START.fullmatch(lines[0])
        assert start is not None
        return start[1], "\n".join([start[2] or "", *lines[1:]]).strip()
