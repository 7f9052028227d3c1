"""A child process that exchanges lines of text with us, and may die or hang at any moment."""

import atexit
import io
import os
import re
import signal
import subprocess
import sys
import weakref
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import RLock, Semaphore, Thread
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

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_running: set[subprocess.Popen[bytes]] = set()
_starting = RLock()


class StoppedError(EngineError):
    """The stop flag was set before the answer came. The program runs on, and will still answer."""


class LateError(EngineError):
    """No answer came in time."""


class Process:
    """A running program, which is ended when this is closed or garbage-collected."""

    def __init__(
        self,
        command: Sequence[str],
        name: str,
        folder: str | None = None,
        on_line: Callable[[str], object] = len,
    ) -> None:
        self.name = name
        self.on_wait: Callable[[], object] | None = None
        """A function to call many times a second while `receive` waits."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        try:
            with _starting:
                _running.add(process := programs.start(command, cwd=folder, **pipes, **_DETACHED))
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
        self._last_line: deque[str] = deque(maxlen=1)
        self.close = weakref.finalize(self, _terminate, process, self._outgoing, self._free_slots)
        # A thread for each pipe, since any of them can fill up and none can be polled on Windows.
        try:
            _start_thread(_write, process.stdin, self._outgoing)
            _start_thread(_read, process.stdout, self._incoming, self._free_slots)
            latest = self._last_error.append, self._last_line.append, on_line
            self._stderr_thread = _start_thread(_read_errors, process.stderr, *latest)
        except RuntimeError:
            self.close()
            raise

    @property
    def latest_line(self) -> str:
        """An excerpt of the last line of standard error, or of one that was noted since."""
        return excerpt(self._last_line[0]) if self._last_line else ""

    def note_line(self, line: str) -> None:
        self._last_line.append(line)

    def send(self, line: str) -> None:
        self._outgoing.put(line)

    def receive(self, since: float, seconds: float, stop: StopFlag | None) -> str:
        """Waits for the next line, and raises unless it comes within `seconds` of `since`."""
        try:
            return self.receive_within(since, seconds := timeout_or(seconds), stop)
        except LateError:
            raise EngineError(
                "{name} did not answer within {seconds:g} s ({variable} sets another limit)",
                name=self.name,
                seconds=seconds,
                variable=TIMEOUT_VARIABLE,
            ) from None

    def receive_within(self, since: float, seconds: float, stop: StopFlag | None) -> str:
        """The same, with a limit that the environment does not change."""
        while perf_counter() < since + seconds:
            if stop is not None and stop.is_set():
                raise StoppedError("{name} was stopped before it had a move", name=self.name)
            if self.on_wait is not None:
                self.on_wait()
            with suppress(Empty):
                if (line := self._incoming.get(timeout=POLL_SECONDS)) is None:
                    raise self._exit_error()
                self._free_slots.release()
                return line
        raise LateError(
            "{name} did not answer within {seconds:g} s", name=self.name, seconds=seconds
        )

    def wait_for_output(self) -> None:
        self._stderr_thread.join(EXIT_SECONDS)

    def _exit_error(self) -> EngineError:
        self.wait_for_output()
        self.close()
        words = f": {excerpt(self._last_error[0])}" if self._last_error else ""
        status = f"{self._process.returncode}{words}"
        return EngineError("{name} ended with status {status}", name=self.name, status=status)


@atexit.register
def kill_all() -> None:
    """Kills every program that still runs, and lets no other thread start one. It is for exit."""
    _starting.acquire()
    for process in list(_running):
        _kill(process)


def excerpt(text: str) -> str:
    text = _COLOUR_CODE.sub("", text)
    words = "".join(char if char.isprintable() else " " for char in text[:MAX_EXCERPT])
    return " ".join(words.split()) + "…" * (len(text) > MAX_EXCERPT)


# No console window; or a group of its own, so that what it starts can be ended with it.
if sys.platform == "win32":
    _DETACHED = {"creationflags": subprocess.CREATE_NO_WINDOW}
else:
    _DETACHED = {"start_new_session": True}


def timeout_or(default: float) -> float:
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


def _read_errors(pipe: IO[bytes], *takers: Callable[[str], object]) -> None:
    # As text, so that a carriage return ends a line too, as in a progress meter.
    with suppress(OSError), io.TextIOWrapper(pipe, "utf-8", "replace") as text:
        while line := text.readline(MAX_LINE):
            for take in takers if line.strip() else ():
                take(line)


def _terminate(process: subprocess.Popen[bytes], outgoing: Lines, free_slots: Semaphore) -> None:
    outgoing.put(None)
    with suppress(subprocess.TimeoutExpired):
        process.wait(EXIT_SECONDS)
    _kill(process)
    process.wait()
    _running.discard(process)
    free_slots.release(MAX_LINE)  # enough for all that a pipe can still hold


def _kill(process: subprocess.Popen[bytes]) -> None:
    """Kills a program with its group, in which a script that has ended may have left another."""
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
