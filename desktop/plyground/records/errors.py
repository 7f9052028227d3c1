"""The errors of records and of the library, with messages that the window can translate."""

from plyground.errors import NotedError


class RecordError(NotedError, ValueError):
    """A file or a game that cannot be read or written."""


class LibraryError(NotedError):
    """A library that cannot be used just now. Its content is unchanged."""
