"""A driver that operates the window through real events, on a simulated clock."""

import time
from collections.abc import Callable
from pathlib import Path

import pygame

from plyground.games import Position
from plyground.play.controller import GameController
from plyground.ui.app import App
from plyground.ui.boards import board
from plyground.ui.components.base_screen import MENU
from plyground.ui.kit import Control, Frame, Point
from plyground.ui.navigator import Screen
from plyground.ui.screens.library.screen import LibraryScreen

TICK = 0.5
"""The simulated seconds that pass at each turn of the loop while waiting."""


class Driver:
    def __init__(self, folder: Path, size: tuple[int, int] = (1280, 800)) -> None:
        self.now = 0.0
        self.app = App(folder, lambda: self.now)
        self.resize(size)

    @property
    def frame(self) -> Frame:
        assert self.app.frame is not None
        return self.app.frame

    @property
    def text(self) -> str:
        """All that is written in the window."""
        return " ".join(self.frame.texts)

    @property
    def screen(self) -> Screen:
        return self.app.navigator.screen

    @property
    def controller(self) -> GameController:
        assert self.app.sessions.current is not None
        return self.app.sessions.current.controller

    @property
    def position(self) -> Position:
        return self.controller.position

    def find(self, name: str) -> Control | None:
        """The uppermost control with that label, or else with that key."""
        controls = self.app.controls.all[::-1]
        by_key = next((control for control in controls if control.key == name), None)
        return next((control for control in controls if control.label == name), by_key)

    def click(self, name: str) -> None:
        """Clicks a control. One that is not in sight is looked for in the header's menu."""
        if not self.find(name) and self.find(MENU) and not self.app.popups.dialogs:
            self.click(MENU)
        control = self._must_find(name)
        if control.scroll is not None:
            control.scroll.reveal(control.box)
            self.send(pygame.WINDOWEXPOSED)
            control = self._must_find(name)
        self.click_at(control.box.center)

    def point_of(self, cell: int, position: Position) -> Point:
        box, (row, col) = self._must_find(board.KEY).box, divmod(cell, position.cols)
        x, y = (col + 0.5) / position.cols, (row + 0.5) / position.rows
        return box.x + box.w * x, box.y + box.h * y

    def play(self, moves: str) -> None:
        """Clicks the cells that `moves` names, each when it is a person's turn."""
        for name in moves.split():
            self.wait_until(lambda: self.controller.awaits_human)
            self.click_cell(self.position.parse_move(name))

    def click_cell(self, cell: int) -> None:
        if cell == self.position.pass_move:
            self.press(pygame.K_p)
        else:
            self.click_at(self.point_of(cell, self.position))

    def hover(self, point: Point) -> None:
        self.send(pygame.MOUSEMOTION, pos=self._pixel(point))

    def click_at(self, point: Point) -> None:
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.send(kind, pos=self._pixel(point), button=pygame.BUTTON_LEFT)

    def press(self, *keys: int, mod: int = 0) -> None:
        for key in keys:
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=""))
            self.send(pygame.KEYUP, key=key, mod=mod)

    def resize(self, size: tuple[int, int]) -> None:
        self.app.display.window.size = size
        self.send(pygame.WINDOWSIZECHANGED)

    def send(self, kind: int, **details: object) -> None:
        pygame.event.post(pygame.Event(kind, details))
        self.app.step()

    def wait(self, seconds: float = TICK) -> None:
        self.now += seconds
        self.app.step()

    def wait_until(self, condition: Callable[[], object], timeout: float = 60) -> None:
        """Runs the loop until `condition` holds. `timeout` is in real seconds, as searches are."""
        deadline = time.monotonic() + timeout
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"the window never got there; it says: {self.text}")
            if self.is_busy:
                time.sleep(0.001)
            self.wait(0 if self.is_busy else TICK)

    @property
    def is_busy(self) -> bool:
        app = self.app
        is_listing = isinstance(self.screen, LibraryScreen) and not self.screen.pages.is_settled
        return app.worker.busy or app.tasks.busy or is_listing or self.screen.is_working

    def settle(self) -> None:
        """Runs the loop until the background tasks have finished."""
        self.wait(0)
        self.wait_until(lambda: not self.is_busy)

    def type(self, text: str) -> None:
        self.send(pygame.TEXTINPUT, text=text)

    def save(self, path: Path) -> None:
        pygame.image.save(self.app.display.surface, path)

    def close(self) -> None:
        self.app.close()

    def _must_find(self, name: str) -> Control:
        control = self.find(name)
        if control is None or not control.enabled:
            raise LookupError(f"there is no {name!r} to use; the window says: {self.text}")
        return control

    def _pixel(self, point: Point) -> Point:
        factor = self.frame.scale / self.app.display.density
        return point[0] * factor, point[1] * factor
