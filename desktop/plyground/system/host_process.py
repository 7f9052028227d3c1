"""The process in which a user's code runs. It reads a call a line, and answers in JSON."""

import base64
import json
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import BinaryIO

from plyground.errors import UserCodeError
from plyground.system import user_code
from plyground.system.stop import StopFlag

FLAG, STOP = "--be-host", "stop"
MIN_MEMORY = 1 << 30


class Call:
    """What a function that runs here is given first."""

    def __init__(self, path: Path, answers: BinaryIO) -> None:
        self.path, self.stop, self._answers = path, StopFlag(), answers
        self.context = ""
        """What to show with an error, such as the position."""

    def send(self, kind: str, value: object) -> None:
        self._answers.write(json.dumps({kind: value}).encode() + b"\n")


def serve(path: Path) -> int:
    # The pipes become ours alone, so that the user's code may print and read as it likes.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout, sys.argv, sys.dont_write_bytecode = sys.stderr, [str(path)], True
    calls: SimpleQueue[tuple[bytes, Call]] = SimpleQueue()
    listen = partial(_listen, requests, partial(Call, path, answers), calls)
    threading.Thread(target=listen, daemon=True).start()
    _limit_memory()
    Call(path, answers).send("answer", None)
    while True:
        line, call = calls.get()
        try:
            function, arguments = pickle.loads(base64.b64decode(line))  # Plyground itself wrote it.
            call.send("answer", function(call, *arguments))
        except BaseException as error:
            cause, first = user_code.summary(error, path), error
            if isinstance(error, UserCodeError):
                cause, first = str(error.note.values.get("cause", error)), error.__cause__ or error
            print(user_code.full_traceback(first) + call.context, file=sys.__stderr__, flush=True)
            call.send("error", cause)


def _listen(
    requests: BinaryIO, new_call: partial[Call], calls: SimpleQueue[tuple[bytes, Call]]
) -> None:
    """Ends the process, and those that it has started, when Plyground goes."""
    call = new_call()
    for line in requests:
        if line.strip() == STOP.encode():
            call.stop.set()
        else:
            calls.put((line, call := new_call()))
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def _limit_memory() -> None:
    """Leaves it half of a core's share of the memory, so that a tournament cannot run out."""
    if sys.platform == "linux":
        import resource

        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        most = max(memory // (2 * (os.cpu_count() or 1)), MIN_MEMORY)
        with suppress(ValueError):  # A lower limit stays.
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))
