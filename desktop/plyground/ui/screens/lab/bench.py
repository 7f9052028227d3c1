"""What the lab must be told about a problem."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

from plyground.climbing.problem import Problem
from plyground.ui.kit.frame import Frame
from plyground.ui.kit.layout import Box

KEY = "problem"


class Bench(ABC):
    """`begin` is given a state from which the user wants to climb."""

    title: ClassVar[str]
    meaning: ClassVar[str]
    """Of h, and how the start is changed."""
    preset: ClassVar[tuple[int, ...]]

    def __init__(self, begin: Callable[[tuple[int, ...]], None]) -> None:
        self.begin = begin

    @abstractmethod
    def problem(self, state: tuple[int, ...]) -> Problem:
        """A new one, at that state."""

    @abstractmethod
    def draw(self, frame: Frame, box: Box, states: list[tuple[int, ...]], at: int) -> None:
        """A climb's states, as far as the one `at` that index."""

    def options(self, frame: Frame, column: Box, start: tuple[int, ...]) -> None:  # noqa: B027
        """Takes its own rows of the side panel."""

    def started(self, state: tuple[int, ...]) -> None:  # noqa: B027
        """A new climb begins there."""

    def last_step(self) -> int:
        """Of anything that it shows beside the climb."""
        return 0
