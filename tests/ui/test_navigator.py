"""The stack of screens, with no window."""

import random

import pytest

from plyground.ui import routes
from plyground.ui.navigator import Navigator, Screen

HOME, ARENA, LIBRARY, LAB = routes.Home(), routes.Arena(), routes.Library(), routes.Lab()
REFUSED = routes.Train()


class Recorder(Screen):
    def __init__(self, route, log):
        self.route, self.log = route, log

    def enter(self):
        self.log.append(("enter", self.route))

    def leave(self):
        self.log.append(("leave", self.route))


@pytest.fixture
def log():
    return []


@pytest.fixture
def navigator(log):
    kept = Recorder(LIBRARY, log)

    def build(route):
        return None if route == REFUSED else kept if route == LIBRARY else Recorder(route, log)

    navigator = Navigator(build, lambda: log.append("changed"))
    navigator.push(HOME)
    navigator.push(ARENA)
    log.clear()
    return navigator


def test_push_covers_a_screen_and_pop_uncovers_the_same_one(navigator, log):
    arena = navigator.screen
    navigator.push(LAB)
    assert log == [("leave", ARENA), ("enter", LAB), "changed"]
    log.clear()
    navigator.pop()
    assert log == [("leave", LAB), ("enter", ARENA), "changed"]
    assert navigator.screen is arena


def test_replace_does_not_wake_the_screen_below(navigator, log):
    navigator.replace(LAB)
    assert navigator.routes == [HOME, LAB]
    assert log == [("leave", ARENA), ("enter", LAB), "changed"]


def test_the_bottom_screen_stays(navigator, log):
    navigator.push(LAB)
    navigator.pop_to_root()
    log.clear()
    navigator.pop()
    navigator.discard(lambda route: True)
    assert (navigator.routes, log) == ([HOME], [])


def test_a_new_screen_takes_out_the_older_one_of_its_kind(navigator, log):
    for route in (routes.Setup("go"), LAB, routes.Setup("othello")):
        navigator.push(route)
    assert navigator.routes == [HOME, ARENA, LAB, routes.Setup("othello")]
    assert log.count(("leave", routes.Setup("go"))) == 1


def test_opening_a_kept_screen_that_is_on_top_does_not_disturb_it(navigator, log):
    navigator.push(LIBRARY)
    log.clear()
    navigator.push(LIBRARY)
    assert (navigator.routes, log) == ([HOME, ARENA, LIBRARY], [])


@pytest.mark.parametrize("method", ["push", "replace"])
def test_a_refused_route_changes_nothing(navigator, log, method):
    getattr(navigator, method)(REFUSED)
    assert (navigator.routes, log) == ([HOME, ARENA], [])


def test_discard_takes_out_covered_screens_and_the_top_one(navigator, log):
    navigator.push(LAB)
    log.clear()
    navigator.discard(lambda route: route == ARENA)
    assert (navigator.routes, log) == ([HOME, LAB], [])
    navigator.discard(lambda route: route == LAB)
    assert log == [("leave", LAB), ("enter", HOME), "changed"]


def test_any_walk_keeps_the_stack_short_and_the_last_screen_next_below(navigator):
    choices, rng = [ARENA, LIBRARY, LAB, routes.Setup("go")], random.Random(1)
    for route in rng.choices(choices, k=200):
        before = navigator.routes[-1]
        navigator.push(route)
        assert navigator.routes[-2] == before or route == before
        assert len(navigator.routes) <= 1 + len(choices)
