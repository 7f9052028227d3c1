"""The shape of a guided lesson in the explorer. Each game's view brings its own."""

from dataclasses import dataclass

from plyground.search.traces import Kind, Settings


@dataclass(frozen=True)
class Stop:
    """What is said at the `nth` step of a kind, or at the start."""

    text: str
    kind: Kind | None = None
    nth: int = 1
    fits: bool = False
    """Whether the whole tree is brought into view."""


@dataclass(frozen=True)
class Lesson:
    title: str
    game: str | None
    """None for a tree of numbers."""
    moves: str
    """Or that tree's text."""
    settings: Settings
    stops: tuple[Stop, ...]
