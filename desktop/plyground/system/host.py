"""Runs functions in a process of their own, where a user's code can harm nothing of ours."""

import base64
import json
import pickle
import sys
from collections import Counter, deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from plyground.errors import EngineError, UserCodeError, printable
from plyground.system import user_code
from plyground.system.host_process import FLAG, STOP
from plyground.system.process import Process, StoppedError, excerpt
from plyground.system.programs import IS_FROZEN
from plyground.system.stop import StopFlag

START_SECONDS = 60
"""The time for Python and Plyground to load, on however busy a machine."""
STOP_SECONDS = 1
MAX_LINES, MAX_LINE = 200, 500


class Output:
    """What users' code prints. It goes to standard error, unless the window keeps it."""

    def __init__(self) -> None:
        self.kept: deque[str] | None = None
        self.count = 0
        self._shown = Counter[Path]()

    def keep(self, is_kept: bool) -> None:
        self.kept = deque(maxlen=MAX_LINES) if is_kept else None

    def add(self, path: Path, line: str) -> None:
        if self.kept is None and self._shown[path] > MAX_LINES:
            return
        self.count, line = self.count + 1, printable(line.rstrip()[:MAX_LINE].expandtabs(4))
        if self.kept is not None:
            self.kept.append(line)
            return
        self._shown[path] += 1
        line = line if self._shown[path] <= MAX_LINES else "(the rest is not shown)"
        sys.stderr.write(f"{printable(f'{path.parent.name}/{path.name}')}: {line}\n")


OUTPUT = Output()


class Host:
    """The process for one file. It starts at the first call, and again if the file has changed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._process: Process | None = None
        self._stamp: object = None

    def start(self, stop: StopFlag | None = None) -> bool:
        """Starts the process unless it is running and up to date, and says whether it did."""
        if (stamp := user_code.stamp_of(self.path)) == self._stamp and self._process:
            return False
        self.close()
        ourselves = [sys.executable] if IS_FROZEN else [sys.executable, "-Pm", "plyground"]
        command, on_line = [*ourselves, FLAG, str(self.path)], partial(OUTPUT.add, self.path)
        self._process, self._stamp = Process(command, self.path.name, on_line=on_line), stamp
        self._answer(START_SECONDS, stop, None)
        return True

    def call(
        self,
        function: Callable[..., object],
        *arguments: object,
        seconds: float,
        stop: StopFlag | None = None,
        progress: Callable[[Any], object] | None = None,
    ) -> Any:
        """Calls one of our functions there. It must answer, or report progress, within `seconds`.

        One that reports progress is asked to stop, and any other is ended. Raises UserCodeError.
        """
        if self._process is None:
            self.start(stop)
        assert self._process is not None
        self._process.send(base64.b64encode(pickle.dumps((function, arguments))).decode())
        return self._answer(seconds, stop, progress)

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.close()
            process.wait_for_output()

    def _answer(
        self, seconds: float, stop: StopFlag | None, progress: Callable[[Any], object] | None
    ) -> Any:
        assert self._process is not None
        name = self.path.name
        try:
            while True:
                try:
                    line = self._process.receive_within(perf_counter(), seconds, stop)
                except StoppedError:
                    if progress is None:
                        raise
                    self._process.send(STOP)
                    seconds, stop = STOP_SECONDS, None
                    continue
                match json.loads(line):
                    case {"answer": answer}:
                        return answer
                    case {"progress": so_far} if progress:
                        progress(so_far)
                    case {"error": str(cause)}:
                        raise UserCodeError(
                            "{name} failed: {cause}", name=name, cause=excerpt(cause)
                        )
        except BaseException as error:
            self.close()
            if isinstance(error, EngineError) and not isinstance(error, StoppedError):
                raise UserCodeError(error.note.template, **error.note.values) from None
            if isinstance(error, json.JSONDecodeError):
                raise UserCodeError(
                    "{name} gave an answer that cannot be read", name=name
                ) from None
            raise
