"""Prepares standard output and standard error, which may be missing, full or closed."""

import io
import os
import sys
from typing import TYPE_CHECKING

from plyground.system.files import AccessError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _Stream(io.FileIO):
    """A standard stream that fails once at most, and from then on discards what it is given."""

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            if self.name == "stderr":  # The work is worth more than its progress bar.
                return super().write(data)
            if isinstance(error, BrokenPipeError):
                raise
            cause = error.strerror or error
            raise AccessError("standard output cannot be written: {cause}", cause=cause) from None


def prepare_streams() -> None:
    """Makes both streams take any text, and standard output name the cause when it fails."""
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            stream = io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8")
        elif stream is getattr(sys, f"__{name}__") and _is_file(stream):
            raw = _Stream(stream.fileno(), "w", closefd=False)
            raw.name, is_prompt = name, stream.line_buffering or stream.write_through
            stream.flush()
            buffer = io.BufferedWriter(raw)
            stream = io.TextIOWrapper(buffer, stream.encoding, line_buffering=is_prompt)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        setattr(sys, name, stream)


def _is_file(stream: io.TextIOWrapper) -> bool:
    """Whether plain writes will do, as they will not for the console of Windows."""
    return isinstance(getattr(stream.buffer, "raw", stream.buffer), io.FileIO)
