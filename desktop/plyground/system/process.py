"""Another program, spoken to line by line, which may at any moment die or fall silent."""

import os
import signal
import subprocess
import sys
import threading
import weakref
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import IO

from plyground.errors import EngineError
from plyground.system import programs
from plyground.system.stop import StopFlag

PATIENCE_VARIABLE = "PLYGROUND_PATIENCE"
WAKE_SECONDS = 0.02
"""Between looks at the stop flag."""
LEAVING_SECONDS = 0.2
"""For a program to end by itself once its input is closed."""
LONGEST_LINE = 1 << 16
MOST_UNREAD = 1000
"""Lines. Past that the program must wait, so that it cannot fill the memory."""
QUOTED = 200
"""Characters of a program's own words that go into a message."""


class StoppedError(EngineError):
    """The stop flag came before the answer. The program is still well, and still owes it."""


class Process:
    """Ends the program when it is closed or dropped."""

    def __init__(self, command: Sequence[str], name: str) -> None:
        self.name = name
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        try:
            process = programs.start(command, **pipes, **_APART)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise EngineError(
                "{name} could not be started: {reason}", name=name, reason=reason
            ) from None
        self._process = process
        self._outgoing: SimpleQueue[str | None] = SimpleQueue()
        self._incoming: SimpleQueue[str | None] = SimpleQueue()
        self._room = threading.Semaphore(MOST_UNREAD)
        self._complaints: deque[str] = deque(maxlen=1)
        # A thread for each pipe, since any of them can fill up and none can be polled on Windows.
        _beside(_write, process.stdin, self._outgoing)
        _beside(_read, process.stdout, self._incoming, self._room)
        self._listener = _beside(_listen, process.stderr, self._complaints)
        self.close = weakref.finalize(self, _end, process, self._outgoing, self._room)

    def send(self, line: str) -> None:
        self._outgoing.put(line)

    def receive(self, since: float, seconds: float, stop: StopFlag | None) -> str:
        """The next line, if it comes within `seconds` of `since`."""
        seconds = _patience(seconds)
        while perf_counter() < since + seconds:
            if stop is not None and stop.is_set():
                raise StoppedError("{name} was stopped before it had a move", name=self.name)
            with suppress(Empty):
                if (line := self._incoming.get(timeout=WAKE_SECONDS)) is None:
                    raise self._death()
                self._room.release()
                return line
        raise EngineError(
            "{name} did not answer within {seconds:g} s ({variable} sets another limit)",
            name=self.name,
            seconds=seconds,
            variable=PATIENCE_VARIABLE,
        )

    def _death(self) -> EngineError:
        self._listener.join(LEAVING_SECONDS)
        self.close()
        words = f": {quoted(self._complaints[0])}" if self._complaints else ""
        status = f"{self._process.returncode}{words}"
        return EngineError("{name} ended with status {status}", name=self.name, status=status)


def quoted(text: str) -> str:
    words = "".join(char if char.isprintable() else " " for char in text[:QUOTED])
    return " ".join(words.split()) + "…" * (len(text) > QUOTED)


# No console window; or a group of its own, so that what it starts can be ended with it.
if sys.platform == "win32":
    _APART = {"creationflags": subprocess.CREATE_NO_WINDOW}
else:
    _APART = {"start_new_session": True}


def _patience(default: float) -> float:
    with suppress(ValueError):
        if (seconds := float(os.environ.get(PATIENCE_VARIABLE, ""))) > 0:
            return seconds
    return default


def _beside(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, name="engine pipe", daemon=True)
    thread.start()
    return thread


def _write(pipe: IO[bytes], lines: SimpleQueue[str | None]) -> None:
    with suppress(OSError), pipe:
        while (line := lines.get()) is not None:
            pipe.write(line.encode() + b"\n")
            pipe.flush()


def _read(pipe: IO[bytes], lines: SimpleQueue[str | None], room: threading.Semaphore) -> None:
    with suppress(OSError), pipe:
        while line := pipe.readline(LONGEST_LINE):
            lines.put(line.decode(errors="replace").rstrip())
            room.acquire()
    lines.put(None)


def _listen(pipe: IO[bytes], lines: deque[str]) -> None:
    with suppress(OSError), pipe:
        while line := pipe.readline(LONGEST_LINE):
            if line.strip():
                lines.append(line.decode(errors="replace"))


def _end(
    process: subprocess.Popen[bytes], outgoing: SimpleQueue[str | None], room: threading.Semaphore
) -> None:
    outgoing.put(None)
    with suppress(subprocess.TimeoutExpired):
        process.wait(LEAVING_SECONDS)
    if process.returncode is None:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
    room.release(LONGEST_LINE)  # enough for all that a pipe can still hold
