import pytest

from plyground.games import new_game
from plyground.play.session import Session
from plyground.ui import i18n
from plyground.ui.driver import Driver


@pytest.fixture(autouse=True)
def english_system(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    yield
    i18n.use("en")


@pytest.fixture
def open_window(tmp_path):
    """Opens the window, after closing any earlier one, always with the same user's folder."""
    opened = []

    def open_(folder=tmp_path):
        while opened:
            opened.pop().close()
        opened.append(Driver(folder))
        return opened[0]

    yield open_
    while opened:
        opened.pop().close()


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def start_game(window):
    """Takes the window to the table."""

    def start(game, first="human", second="human", moves="", games=1):
        root = new_game(game, moves)
        window.app.launcher.open(Session(root, first, second, window.app.worker, games, seed=1))
        window.wait(0)
        return window

    return start
