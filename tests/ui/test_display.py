"""The system's window: its size, and the input method."""

import pygame
import pytest

from plyground.games import new_game
from plyground.records.tree import GameTree
from plyground.ui import routes
from plyground.ui.kit import Box

TINY = ((1, 1), (2, 900), (1500, 1), (40, 30), (399, 301))
ROUTES = {
    "home": routes.Home,
    "set-up": lambda: routes.Setup("go"),
    "library": routes.Library,
    "review": lambda: routes.Study(tree().to_record(), "Review"),
    "comment": lambda: routes.Study(tree().to_record(), "Comment"),
    "openings": lambda: routes.Study(tree().to_record(), "Openings"),
    "about": lambda: routes.Study(tree().to_record(), "About"),
    "analysis": lambda: routes.study_of(tree()),
    "explorer": routes.Explorer,
    "compare": lambda: routes.Compare(new_game("tictactoe", "a1 b1 b2 c1")),
    "arena": routes.Arena,
    "train": routes.Train,
    "lab": routes.Lab,
}


def tree():
    return GameTree.from_position(new_game("tictactoe", "a1 b1 b2 c1"))


@pytest.mark.parametrize("place", [*ROUTES, "table", "dialog"])
def test_a_screen_survives_a_tiny_window_and_recovers(window, start_game, place):
    if place == "table":
        start_game("go:size=19", moves="D4")
    elif place == "dialog":
        window.press(pygame.K_F1)
    else:
        window.app.navigator.push(ROUTES[place]())
    window.wait()
    screen, before = window.screen, (window.frame.bounds.w, window.frame.bounds.h)
    window.app.display.window.minimum_size = (1, 1)  # As a tiling window manager has it.
    for size in TINY:
        window.resize(size)
        assert window.app.display.surface.size == size
        window.send(pygame.MOUSEMOTION, pos=(0, 0))
        window.press(pygame.K_TAB)
    window.resize((1280, 800))
    assert (window.screen, (window.frame.bounds.w, window.frame.bounds.h)) == (screen, before)
    assert len(window.app.popups.dialogs) == (place == "dialog")


def test_the_input_methods_rectangle_is_set_before_and_after_text_input_starts(window, monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", calls.append)
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("start"))
    window.app.navigator.push(routes.Setup("go"))
    window.wait()
    window.click("Algorithms…")
    window.click("second kind bot")
    window.click("second file")
    rectangle = list(window.frame.pixels(window.find("second file").box))
    assert calls == [rectangle, "start", rectangle]


def test_a_thin_line_is_drawn_wherever_it_lies(window):
    heights = {window.frame.pixels(Box(0, y / 4, 9, 1)).h for y in range(16)}
    assert heights == {1}
