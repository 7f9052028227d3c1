"""A child process that exchanges lines of text with us, and may die or hang at any moment."""

import os
import signal
import subprocess
import sys
import weakref
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread
from time import perf_counter
from typing import IO

from plyground.errors import EngineError
from plyground.system import programs
from plyground.system.stop import StopFlag

Lines = SimpleQueue[str | None]
"""The lines of a pipe, with None for its end."""

TIMEOUT_VARIABLE = "PLYGROUND_PATIENCE"
POLL_SECONDS = 0.02
"""The time between checks of the stop flag."""
EXIT_SECONDS = 0.2
"""The time that a program has to end by itself once its input is closed."""
MAX_LINE = 1 << 16
MAX_UNREAD = 1000
"""The unread lines at which the program must wait, so that it cannot fill the memory."""
MAX_EXCERPT = 200
"""The most characters of a program's output that go into a message."""


class StoppedError(EngineError):
    """The stop flag was set before the answer came. The program runs on, and will still answer."""


class Process:
    """A running program, which is ended when this is closed or garbage-collected."""

    def __init__(self, command: Sequence[str], name: str) -> None:
        self.name = name
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        try:
            process = programs.start(command, **pipes, **_DETACHED)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise EngineError(
                "{name} could not be started: {reason}", name=name, reason=reason
            ) from None
        self._process = process
        self._outgoing: Lines = SimpleQueue()
        self._incoming: Lines = SimpleQueue()
        self._free_slots = Semaphore(MAX_UNREAD)
        self._last_error: deque[str] = deque(maxlen=1)
        # A thread for each pipe, since any of them can fill up and none can be polled on Windows.
        _start_thread(_write, process.stdin, self._outgoing)
        _start_thread(_read, process.stdout, self._incoming, self._free_slots)
        self._stderr_thread = _start_thread(_read_errors, process.stderr, self._last_error)
        self.close = weakref.finalize(self, _terminate, process, self._outgoing, self._free_slots)

    def send(self, line: str) -> None:
        self._outgoing.put(line)

    def receive(self, since: float, seconds: float, stop: StopFlag | None) -> str:
        """Waits for the next line, and raises unless it comes within `seconds` of `since`."""
        seconds = _timeout(seconds)
        while perf_counter() < since + seconds:
            if stop is not None and stop.is_set():
                raise StoppedError("{name} was stopped before it had a move", name=self.name)
            with suppress(Empty):
                if (line := self._incoming.get(timeout=POLL_SECONDS)) is None:
                    raise self._exit_error()
                self._free_slots.release()
                return line
        raise EngineError(
            "{name} did not answer within {seconds:g} s ({variable} sets another limit)",
            name=self.name,
            seconds=seconds,
            variable=TIMEOUT_VARIABLE,
        )

    def _exit_error(self) -> EngineError:
        self._stderr_thread.join(EXIT_SECONDS)
        self.close()
        words = f": {excerpt(self._last_error[0])}" if self._last_error else ""
        status = f"{self._process.returncode}{words}"
        return EngineError("{name} ended with status {status}", name=self.name, status=status)


def excerpt(text: str) -> str:
    words = "".join(char if char.isprintable() else " " for char in text[:MAX_EXCERPT])
    return " ".join(words.split()) + "…" * (len(text) > MAX_EXCERPT)


# No console window; or a group of its own, so that what it starts can be ended with it.
if sys.platform == "win32":
    _DETACHED = {"creationflags": subprocess.CREATE_NO_WINDOW}
else:
    _DETACHED = {"start_new_session": True}


def _timeout(default: float) -> float:
    with suppress(ValueError):
        if (seconds := float(os.environ.get(TIMEOUT_VARIABLE, ""))) > 0:
            return seconds
    return default


def _start_thread(work: Callable[..., None], *arguments: object) -> Thread:
    thread = Thread(target=work, args=arguments, name="engine pipe", daemon=True)
    thread.start()
    return thread


def _write(pipe: IO[bytes], lines: Lines) -> None:
    with suppress(OSError), pipe:
        while (line := lines.get()) is not None:
            pipe.write(line.encode() + b"\n")
            pipe.flush()


def _read(pipe: IO[bytes], lines: Lines, free_slots: Semaphore) -> None:
    with suppress(OSError), pipe:
        while line := pipe.readline(MAX_LINE):
            lines.put(line.decode(errors="replace").rstrip())
            free_slots.acquire()
    lines.put(None)


def _read_errors(pipe: IO[bytes], lines: deque[str]) -> None:
    with suppress(OSError), pipe:
        while line := pipe.readline(MAX_LINE):
            if line.strip():
                lines.append(line.decode(errors="replace"))


def _terminate(process: subprocess.Popen[bytes], outgoing: Lines, free_slots: Semaphore) -> None:
    outgoing.put(None)
    with suppress(subprocess.TimeoutExpired):
        process.wait(EXIT_SECONDS)
    if process.returncode is None:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
    free_slots.release(MAX_LINE)  # enough for all that a pipe can still hold
