"""The log in the user's folder, and the record that a crash of the interpreter leaves in it."""

import faulthandler
import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from plyground.system.paths import user_folder
from plyground.version import VERSION

MAX_BYTES = 500_000
BACKUP_FILES = 2

_root = logging.getLogger("plyground")


def log_path() -> Path:
    return user_folder() / "logs" / "plyground.log"


class _SharedFileHandler(RotatingFileHandler):
    """A handler that opens its file for each record, so that several processes can share it."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)
            stream, self.stream = self.stream, None
            if stream is not None:
                stream.close()

    def handleError(self, record: logging.LogRecord) -> None:
        """Ignores the error: a log that cannot be written is no reason to trouble the user."""


@contextmanager
def logging_to_file() -> Iterator[None]:
    """Sends the program's log to its file, which is made only when there is something to write."""
    handler = _SharedFileHandler(
        log_path(), "a", MAX_BYTES, BACKUP_FILES, "utf-8", True, "backslashreplace"
    )
    layout = f"%(asctime)s {VERSION} {sys.platform} [%(process)d] %(levelname)s %(message)s"
    handler.setFormatter(logging.Formatter(layout))
    _root.addHandler(handler)
    _root.setLevel(logging.INFO)
    hook, threading.excepthook = threading.excepthook, _log_thread_error
    try:
        yield
    finally:
        threading.excepthook = hook
        _root.removeHandler(handler)
        handler.close()


def _log_thread_error(failure: threading.ExceptHookArgs) -> None:
    _root.error("A thread failed", exc_info=failure.exc_value)


@contextmanager
def crash_reporting() -> Iterator[bool]:
    """Records the stack of a crash, for the next run. Yields whether the last run crashed."""
    try:
        path = log_path().with_name("crash.txt")
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("a+b", buffering=0)
    except OSError:
        yield False
        return
    with file:
        file.seek(0)
        if stack := file.read(MAX_BYTES // 10).decode(errors="replace"):
            _root.error("The last run crashed:\n%s", stack)
            file.truncate(0)
        was_enabled = faulthandler.is_enabled()
        if not was_enabled:
            faulthandler.enable(file)
        try:
            yield bool(stack)
        finally:
            if not was_enabled:
                faulthandler.disable()
            # Windows also reports exceptions that its own libraries go on to handle.
            with suppress(OSError):
                file.truncate(0)
