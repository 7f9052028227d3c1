"""Random clicks, keys and resizes. MONKEY_EVENTS and MONKEY_SEED set a longer or another run."""

import os
import random
import time

import pygame
import pytest

from plyground.games import GAMES
from plyground.ui import routes
from plyground.ui.screens.table.screen import TableScreen
from plyground.ui.services.file_picker import FileDialog
from plyground.ui.services.popups import ErrorMessage
from plyground.ui.services.settings import Setup
from tests.records.samples import TEXTS

EVENTS = int(os.environ.get("MONKEY_EVENTS", "1800"))
SEED = int(os.environ.get("MONKEY_SEED", "1"))
KEYS = [
    getattr(pygame, f"K_{name}")
    for name in """TAB TAB TAB RETURN RETURN SPACE UP DOWN LEFT RIGHT ESCAPE PAGEUP PAGEDOWN HOME
    END BACKSPACE DELETE c l l v o f
    COMMA PERIOD QUESTION F2 F11 1 2 3 4 g h m n p p r s t x y z a e i u w 0 MINUS PLUS""".split()  # noqa: SIM905
]


def anywhere(window, rng):
    bounds = window.frame.bounds
    return rng.uniform(-5, bounds.w + 5), rng.uniform(-5, bounds.h + 5)


def click_a_control(window, rng):
    box = rng.choice(window.app.controls.all).box
    window.click_at((rng.uniform(box.left, box.right), rng.uniform(box.top, box.bottom)))


def click_anywhere(window, rng):
    window.click_at(anywhere(window, rng))


def play_a_move(window, rng):
    is_at_table = isinstance(window.screen, TableScreen) and window.find("board")
    if is_at_table and (moves := window.position.legal_moves()):
        window.click_cell(rng.choice(moves))
    else:
        click_a_control(window, rng)


def press_a_key(window, rng):
    window.press(
        rng.choice(KEYS), mod=rng.choice([0, 0, 0, 0, pygame.KMOD_SHIFT, pygame.KMOD_CTRL])
    )


def type_something(window, rng):
    kind = rng.choice([pygame.TEXTINPUT, pygame.TEXTINPUT, pygame.TEXTEDITING])
    window.send(kind, text=rng.choice(["", "a", "한", "洁", "2024", " ", "'%"]))


def drop_something(window, rng):
    window.send(pygame.DROPTEXT, text=rng.choice([*TEXTS.values(), "(;B[aa];W[aa])"]))


def move_the_pointer(window, rng):
    window.hover(anywhere(window, rng))


def press_or_release_a_button(window, rng):
    kind = rng.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP])
    window.send(kind, pos=anywhere(window, rng), button=rng.choice([1, 1, 2, 3]))


def turn_the_wheel(window, rng):
    window.send(pygame.MOUSEWHEEL, precise_y=rng.uniform(-8, 8))


def resize(window, rng):
    window.resize((rng.randint(800, 1400), rng.randint(600, 1000)))


def check_repaint(window, rng):
    """What was painted patch by patch is what a whole painting gives."""
    patched = window.app.display.surface
    whole = patched.copy()
    window.frame.display_list.paint(whole)
    pixels = [pygame.image.tobytes(surface, "RGB") for surface in (patched, whole)]
    assert len(set(pixels)) == 1


def let_time_pass(window, rng):
    time.sleep(0.001)
    window.wait(rng.choice([0.02, 0.1, 1, 5]))


ACTIONS = {
    click_a_control: 14,
    click_anywhere: 5,
    play_a_move: 30,
    press_a_key: 14,
    type_something: 2,
    drop_something: 0.4,
    move_the_pointer: 6,
    press_or_release_a_button: 4,
    turn_the_wheel: 3,
    resize: 1,
    check_repaint: 3,
    let_time_pass: 23,
}


@pytest.fixture
def sandbox(tmp_path, monkeypatch):
    """The monkey saves and imports files only in a folder of its own."""
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "cage" / "home"))
    (tmp_path / "cage" / "home").mkdir(parents=True)
    go = FileDialog.go

    def go_within(chooser, folder):
        go(chooser, folder if folder.is_relative_to(tmp_path / "cage") else tmp_path / "cage")

    monkeypatch.setattr(FileDialog, "go", go_within)


def test_a_monkey_breaks_nothing(sandbox, window):
    rng, app, seen = random.Random(SEED), window.app, set()
    for game in GAMES:
        quick = ("alphabeta:depth=1", "mcts:sims=20")
        app.settings.set_setup(game, Setup(game, ("human", quick[0]), quick, games=4))
    for action in rng.choices(list(ACTIONS), list(ACTIONS.values()), k=EVENTS):
        action(window, rng)
        seen |= {type(shown).__name__ for shown in (app.navigator.screen, *app.popups.dialogs)}
        tables = [route for route in app.navigator.routes if isinstance(route, routes.Table)]
        assert tables in ([], [routes.Table(app.sessions.current)])
        if app.sessions.current is not None:
            position = window.position
            replayed = position.initial()
            for move in position.moves:
                replayed.play(move)
            assert replayed.cells() == position.cells()
    screens = {"HomeScreen", "SetupScreen", "TableScreen", "LibraryScreen", "StudyScreen"}
    assert seen >= screens | {"SettingsDialog", "KeysDialog", "RulesDialog", "Menu"}
    assert "ErrorMessage" not in seen


@pytest.mark.parametrize("place", ["Explorer", "Study", "Arena", "Hill climbing"])
def test_a_monkey_breaks_nothing_on_the_other_screens(sandbox, window, place):
    rng, app = random.Random(SEED), window.app
    for number, action in enumerate(
        rng.choices(list(ACTIONS), list(ACTIONS.values()), k=EVENTS // 8)
    ):
        if number % 60 == 0:
            window.wait(0)
            window.wait_until(lambda: not app.importer.is_running)  # Its end would show its games.
            app.popups.close_all()
            app.settings.change(language="en")
            app.navigator.pop_to_root()
            window.wait(0)
            window.click(place)
        action(window, rng)
        assert not any(isinstance(dialog, ErrorMessage) for dialog in app.popups.dialogs), (
            window.text
        )
