"""Esc and the back arrow lead to where one came from, through real events."""

import typing

import pygame
import pytest

from plyground.ui import routes
from plyground.ui.services.settings import Setup

CTRL_L = "Ctrl+L"
PLAY = "Play on, with two people"
PRACTICE = "Practice, from the menu"
GAME = "the first game of the list"
PATHS = [
    {"tictactoe set-up": routes.Setup, "Start": routes.Table, CTRL_L: routes.Library},
    {"Continue": routes.Table, "New game": routes.Setup},
    {"Continue": routes.Table, pygame.K_w: routes.Why, "Analyse": routes.Study},
    {"Continue": routes.Table, pygame.K_o: routes.Explorer, "Compare": routes.Compare},
    {"Continue": routes.Table, pygame.K_u: routes.Study},
    {"Library": routes.Library, GAME: routes.Study},
    {"Explorer": routes.Explorer, "Set up a position": routes.Study, PLAY: routes.Table},
    {"Study": routes.Study, pygame.K_x: routes.Explorer},
    {"Hill climbing": routes.Lab, CTRL_L: routes.Library},
    {"Train a machine": routes.Train},
    {"Arena": routes.Arena, "Sweep": routes.Sweep},
    {PRACTICE: routes.Practice},
    {"Profile": routes.Profile, "My mistakes": routes.Puzzles},
]


@pytest.fixture
def home(window):
    """The home screen, with an unfinished game in which the machine has moved."""
    players = ("human", "alphabeta:depth=1"), ("random", "random")
    window.app.settings.set_setup("tictactoe", Setup("tictactoe", *players))
    window.click("tictactoe play")
    window.play("b2")
    window.wait_until(lambda: len(window.position.moves) == 2)
    window.press(pygame.K_ESCAPE)
    return window


def go(window, *steps):
    for step in steps:
        if step == CTRL_L:
            window.press(pygame.K_l, mod=pygame.KMOD_CTRL)
        elif step == PLAY:
            go(window, "Play on", "Two people")
        elif step == PRACTICE:
            go(window, "more", "Practice")
        elif step == GAME:
            window.click(next(c.key for c in window.app.controls.all if " – " in c.label))
        else:
            (window.press if isinstance(step, int) else window.click)(step)
        if stack(window)[-1] in (routes.Library, routes.Arena):
            window.settle()


def stack(window):
    return [type(route) for route in window.app.navigator.routes]


def test_the_paths_reach_every_route():
    reached = {routes.Home, *(kind for path in PATHS for kind in path.values())}
    assert reached == set(typing.get_args(routes.Route))


@pytest.mark.parametrize("back", [pygame.K_ESCAPE, "back"], ids=["esc", "arrow"])
def test_going_back_retraces_every_path(home, back):
    for path in sorted(PATHS, key=lambda path: bool({"Start", PLAY} & path.keys())):
        screens = []
        for step, kind in path.items():
            screens.append(home.screen)
            go(home, step)
            assert stack(home)[-1] is kind
        while screens:
            go(home, back)
            assert home.screen is screens.pop(), path


def test_a_game_of_the_arena_leads_back_to_the_arena(window):
    go(window, "Arena")
    window.screen.runner.begin("tictactoe", ["random", "level:1"], 2)
    window.settle()
    go(window, "See the games", GAME)
    assert stack(window)[-1] is routes.Study
    go(window, pygame.K_ESCAPE, pygame.K_ESCAPE)
    assert "2 of 2 games" in window.text


def test_going_round_does_not_grow_the_stack(home):
    go(home, "Continue")
    for _ in range(3):
        go(home, "Resign", "Rematch", "New game", "Start", CTRL_L, GAME, CTRL_L, GAME)
        go(home, pygame.K_ESCAPE, pygame.K_ESCAPE)
        assert stack(home) == [routes.Home, routes.Setup, routes.Table]


def test_a_new_game_leaves_neither_the_old_table_nor_its_reasons_behind(home):
    go(home, "Continue", pygame.K_w, "Analyse", PLAY)
    assert stack(home) == [routes.Home, routes.Study, routes.Table]


def test_a_deleted_game_leaves_neither_its_table_nor_its_study_board_behind(home):
    go(home, "Continue", CTRL_L, GAME, CTRL_L, "Delete these games", "Delete 1 game")
    assert stack(home) == [routes.Home, routes.Library]
    go(home, pygame.K_ESCAPE)
    assert not home.find("Continue")


def test_a_continued_game_leaves_no_outdated_study_board_behind(home):
    go(home, "Library", GAME, "Continue")
    assert stack(home) == [routes.Home, routes.Library, routes.Table]


def test_a_covered_table_stops_thinking_and_goes_on_when_uncovered(start_game):
    window = start_game("go", "mcts:time=600")
    window.wait_until(lambda: window.controller.is_thinking)
    window.press(pygame.K_l, mod=pygame.KMOD_CTRL)
    assert not window.app.worker.busy
    window.press(pygame.K_ESCAPE)
    assert window.controller.is_thinking


def test_a_covered_comparison_stops_and_goes_on_when_uncovered(window):
    go(window, "Study", pygame.K_x, "Compare")
    comparison = window.screen
    assert comparison.is_busy
    go(window, CTRL_L)
    assert not comparison.is_busy
    go(window, pygame.K_ESCAPE)
    assert comparison.is_busy
