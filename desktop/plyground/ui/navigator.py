"""The stack of screens, and the base class of a screen."""

from collections.abc import Callable
from typing import NamedTuple

from plyground.ui.kit import Frame
from plyground.ui.routes import Route


class Screen:
    """What fills the window. Only the screen on top of the stack is drawn, updated or sent keys."""

    @property
    def is_working(self) -> bool:
        """Whether it waits for a background task of its own."""
        return False

    def draw(self, frame: Frame) -> None:
        """Draws everything, and adds its controls to the frame."""

    def update(self, now: float) -> bool:
        """Does what happens by itself, and says whether the screen has changed."""
        return False

    def press_key(self, key: int) -> bool:
        """Handles a key that no control has taken, and says whether it used it."""
        return False

    def enter(self) -> None:
        """Runs each time the screen comes to the top, after the last one has left."""

    def leave(self) -> None:
        """Stops the screen's thinking when it is covered or closed."""


class _Entry(NamedTuple):
    route: Route
    screen: Screen


class Navigator:
    """A stack of screens, which `build` makes from routes. It returns None to refuse one.

    The stack holds one screen of each kind at most: a new one takes the older one out. So going
    round in circles does not make it grow, and going back never reaches the table of an old game.
    """

    def __init__(
        self, build: Callable[[Route], Screen | None], on_change: Callable[[], object]
    ) -> None:
        self._build, self._on_change = build, on_change
        self._stack: list[_Entry] = []

    @property
    def screen(self) -> Screen:
        """The screen on top."""
        return self._stack[-1].screen

    @property
    def routes(self) -> list[Route]:
        """The routes of the screens on the stack, from the bottom to the top."""
        return [entry.route for entry in self._stack]

    def push(self, route: Route) -> None:
        """Opens a screen over the current one."""
        self._open(route, self._stack)

    def replace(self, route: Route) -> None:
        """Opens a screen in place of the current one."""
        self._open(route, self._stack[:-1])

    def pop(self) -> None:
        """Goes back to the screen below. The bottom screen stays."""
        self._set_stack(self._stack[:-1] or self._stack)

    def pop_to_root(self) -> None:
        self._set_stack(self._stack[:1])

    def discard(self, is_obsolete: Callable[[Route], bool]) -> None:
        """Takes out the screens whose subject has gone, wherever they are above the bottom one."""
        root, *others = self._stack
        self._set_stack([root, *(entry for entry in others if not is_obsolete(entry.route))])

    def _open(self, route: Route, below: list[_Entry]) -> None:
        if (screen := self._build(route)) is not None:
            kept = [entry for entry in below if type(entry.route) is not type(route)]
            self._set_stack([*kept, _Entry(route, screen)])

    def _set_stack(self, stack: list[_Entry]) -> None:
        before = self.screen if self._stack else None
        self._stack = stack
        if self.screen is not before:
            if before is not None:
                before.leave()
            self.screen.enter()
            self._on_change()
