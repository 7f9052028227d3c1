"""The interface through which the lab draws and edits a problem."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

from plyground.climbing.problem import Problem
from plyground.ui.kit import Box, Frame

KEY = "problem"


class ProblemView(ABC):
    """The view of one problem. It calls `begin` with a start that the user has chosen."""

    title: ClassVar[str]
    explanation: ClassVar[str]
    """The text that says what h means, and how to change the start."""
    preset: ClassVar[tuple[int, ...]]

    def __init__(self, begin: Callable[[tuple[int, ...]], None]) -> None:
        self.begin = begin

    @abstractmethod
    def problem(self, state: tuple[int, ...]) -> Problem:
        """Makes a new problem in `state`."""

    @abstractmethod
    def draw(self, frame: Frame, box: Box, states: list[tuple[int, ...]], at: int) -> None:
        """Draws a climb's states, as far as the index `at`."""

    def options(self, frame: Frame, column: Box, start: tuple[int, ...]) -> None:  # noqa: B027
        """Draws the problem's own rows of the side panel."""

    def on_start(self, state: tuple[int, ...]) -> None:  # noqa: B027
        """Runs when a new climb begins from `state`."""

    def last_step(self) -> int:
        """The last step of anything that the view shows beside the climb."""
        return 0
