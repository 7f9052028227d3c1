"""The data of a guided lesson in the explorer. Each game's view defines its own lessons."""

from dataclasses import dataclass

from plyground.search.traces import Kind, Settings


@dataclass(frozen=True)
class Page:
    """One text of a lesson, shown at the `nth` step of a kind, or else at the start."""

    text: str
    kind: Kind | None = None
    nth: int = 1
    whole_tree: bool = False
    """Whether the whole tree is brought into view."""


@dataclass(frozen=True)
class Lesson:
    title: str
    game: str | None
    """The game's spec, or None for a tree of numbers."""
    moves: str
    """The moves to the root position, or the text of the tree of numbers."""
    settings: Settings
    pages: tuple[Page, ...]
