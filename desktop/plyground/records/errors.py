"""What is wrong with a record or the library, in words that the window can translate."""

from plyground.errors import NotedError


class RecordError(NotedError, ValueError):
    """A file or a game that cannot be read or written."""


class LibraryError(NotedError):
    """The library cannot be used just now. It is as it was."""
