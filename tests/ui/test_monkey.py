"""Random clicks, keys and resizes. MONKEY_EVENTS and MONKEY_SEED set a longer or another run."""

import os
import random
import time

import pygame
import pytest

from plyground.games import GAMES
from plyground.ui.screens.table import TableScreen
from plyground.ui.services.file_dialog import FileDialog
from plyground.ui.services.messages import ErrorMessage
from plyground.ui.services.settings import Setup
from tests.records.samples import TEXTS

EVENTS = int(os.environ.get("MONKEY_EVENTS", "2500"))
SEED = int(os.environ.get("MONKEY_SEED", "1"))
KEYS = [
    getattr(pygame, f"K_{name}")
    for name in """TAB TAB TAB RETURN RETURN SPACE UP DOWN LEFT RIGHT ESCAPE PAGEUP PAGEDOWN HOME
    END BACKSPACE DELETE c l l v o f
    COMMA PERIOD QUESTION F2 F11 1 2 3 4 g h m n p p r s t x y z a e i u w 0 MINUS PLUS""".split()  # noqa: SIM905
]


def anywhere(window, chance):
    bounds = window.frame.bounds
    return chance.uniform(-5, bounds.w + 5), chance.uniform(-5, bounds.h + 5)


def click_a_control(window, chance):
    box = chance.choice(window.app.controls.all).box
    window.click_at((chance.uniform(box.left, box.right), chance.uniform(box.top, box.bottom)))


def click_anywhere(window, chance):
    window.click_at(anywhere(window, chance))


def play_a_move(window, chance):
    is_at_table = isinstance(window.screen, TableScreen) and window.find("board")
    if is_at_table and (moves := window.position.legal_moves()):
        window.click_cell(chance.choice(moves))
    else:
        click_a_control(window, chance)


def press_a_key(window, chance):
    window.press(
        chance.choice(KEYS), mod=chance.choice([0, 0, 0, 0, pygame.KMOD_SHIFT, pygame.KMOD_CTRL])
    )


def type_something(window, chance):
    kind = chance.choice([pygame.TEXTINPUT, pygame.TEXTINPUT, pygame.TEXTEDITING])
    window.send(kind, text=chance.choice(["", "a", "한", "洁", "2024", " ", "'%"]))


def drop_something(window, chance):
    window.send(pygame.DROPTEXT, text=chance.choice([*TEXTS.values(), "(;B[aa];W[aa])"]))


def move_the_pointer(window, chance):
    window.hover(anywhere(window, chance))


def press_or_release_a_button(window, chance):
    kind = chance.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP])
    window.send(kind, pos=anywhere(window, chance), button=chance.choice([1, 1, 2, 3]))


def turn_the_wheel(window, chance):
    window.send(pygame.MOUSEWHEEL, precise_y=chance.uniform(-8, 8))


def resize(window, chance):
    window.resize((chance.randint(800, 1400), chance.randint(600, 1000)))


def look_closely(window, chance):
    """What was painted patch by patch is what a whole painting gives."""
    patched = window.app.display.surface
    whole = patched.copy()
    window.frame.display_list.paint(whole)
    pixels = [pygame.image.tobytes(surface, "RGB") for surface in (patched, whole)]
    assert len(set(pixels)) == 1


def let_time_pass(window, chance):
    time.sleep(0.001)
    window.wait(chance.choice([0.02, 0.1, 1, 5]))


DEEDS = {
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
    look_closely: 3,
    let_time_pass: 23,
}


@pytest.fixture
def cage(tmp_path, monkeypatch):
    """The monkey saves and imports files only in a folder of its own."""
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "cage" / "home"))
    (tmp_path / "cage" / "home").mkdir(parents=True)
    go = FileDialog.go

    def go_within(chooser, folder):
        go(chooser, folder if folder.is_relative_to(tmp_path / "cage") else tmp_path / "cage")

    monkeypatch.setattr(FileDialog, "go", go_within)


def test_a_monkey_breaks_nothing(cage, window):
    chance, app, seen = random.Random(SEED), window.app, set()
    for game in GAMES:
        quick = ("alphabeta:depth=1", "mcts:sims=20")
        app.settings.set_setup(game, Setup(game, ("human", quick[0]), quick, games=4))
    for deed in chance.choices(list(DEEDS), list(DEEDS.values()), k=EVENTS):
        deed(window, chance)
        seen |= {type(shown).__name__ for shown in (app.navigator.screen, *app.popups.dialogs)}
        if app.sessions.current is not None:
            position = window.position
            replayed = position.initial()
            for move in position.moves:
                replayed.play(move)
            assert replayed.cells() == position.cells()
    screens = {"HomeScreen", "SetupScreen", "TableScreen", "LibraryScreen", "ReplayScreen"}
    assert seen >= screens | {"SettingsDialog", "KeysDialog", "RulesDialog", "Menu"}
    assert "ErrorMessage" not in seen


@pytest.mark.parametrize("place", ["Explorer", "Analysis", "Arena", "Hill climbing"])
def test_a_monkey_breaks_nothing_in_the_other_places(cage, window, place):
    chance, app = random.Random(SEED), window.app
    for number, deed in enumerate(chance.choices(list(DEEDS), list(DEEDS.values()), k=EVENTS // 8)):
        if number % 60 == 0:
            window.wait(0)
            window.wait_until(lambda: not app.importer.is_running)  # Its end would show its games.
            app.popups.close_all()
            app.settings.change(language="en")
            app.navigator.pop_to_root()
            window.wait(0)
            window.click(place)
        deed(window, chance)
        assert not any(isinstance(dialog, ErrorMessage) for dialog in app.popups.dialogs), (
            window.text
        )
