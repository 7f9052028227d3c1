"""The question whether a group is alive, on the analysis board."""

import pygame
import pytest

from plyground.records.tree import GameTree
from plyground.ui import routes
from tests.games.go_boards import drawn, in_corner


@pytest.fixture
def ask(window):
    def ask(rows, name="A8"):
        position = drawn(in_corner(rows, 9))
        window.app.navigator.push(routes.study_of(GameTree.from_position(position)))
        window.wait()
        window.click_at(window.point_of(position.parse_move(name), position))
        window.wait_until(lambda: window.find("Black first"))
        return window

    return ask


def test_the_answer_is_played_out_for_either_side(ask):
    window = ask(". . . O X/O O O O X/X X X X X")
    group = window.screen.reading.group
    assert "That depends on who plays first." in window.text
    assert "The marked stones are captured." in window.text
    window.wait_until(lambda: group.step == len(group.boards) - 1)
    assert 2 not in group.boards[-1].cells()
    window.click("White first")
    window.wait()
    assert "The marked stones cannot be captured." in window.text
    assert window.screen.position.format_move(group.played[0][0]) == "B9"
    window.press(pygame.K_HOME)
    assert not group.played
    window.press(pygame.K_ESCAPE)
    assert "Click a group to ask whether it is alive." in window.text
    assert not window.screen.position.moves


@pytest.mark.parametrize(
    ("rows", "answer"),
    [
        (". O . O X/O O O O X/X X X X X", "Yes. It lives, whoever plays first."),
        (". . O X/O O O X/X X X X", "No. It is dead, whoever plays first."),
        (". X X X . O X/O O O O O O X/X X X X X X X", "Yes. It lives at least in seki."),
    ],
)
def test_settled_groups(ask, rows, answer):
    assert answer in ask(rows).text


def test_the_keyboard_asks_too_and_leaving_stops_the_reading(window):
    position = drawn(in_corner("////. . . . O", 9))
    window.app.navigator.push(routes.study_of(GameTree.from_position(position)))
    window.wait()
    for _ in range(20):
        if window.app.controls.focus != "board":
            window.press(pygame.K_TAB)
    window.press(pygame.K_RETURN)
    assert "Is it alive?" in window.text
    window.app.navigator.pop()
    window.settle()
    assert not window.app.popups.dialogs
