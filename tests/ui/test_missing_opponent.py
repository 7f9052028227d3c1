"""Continuing a game whose opponent's model, bot or engine is gone."""

import shutil

import pygame
import pytest

from plyground.games import Side, new_game
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.system.paths import ASSETS

TITLE = "Choose another opponent"
MODEL = ASSETS / "models" / "othello.plym"


@pytest.fixture
def model(tmp_path):
    return tmp_path / shutil.copy(MODEL, tmp_path / "mine.plym")


@pytest.fixture
def leave_game(window):
    """Plays a move against a player, and closes the table before it can answer."""

    def leave(opponent):
        window.app.launcher.start_at(new_game("othello", "f5 d6"), "human", opponent)
        window.controller.play(window.position.parse_move("c3"))
        window.app.navigator.pop_to_root()
        window.wait()

    return leave


def players(window):
    return [str(spec) for spec in window.controller.lineup.specs.values()]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("deleted", "mine.plym"),
        ("damaged", "is damaged"),
        ("another game's", "is for Go"),
        ("bot", "There is no bot at"),
        ("engine", "There is no such program."),
    ],
)
def test_continue_names_the_cause_and_goes_on_with_another_opponent(
    open_window, leave_game, model, tmp_path, fault, cause
):
    (bot := tmp_path / "bot.py").write_text("choose_move = lambda at: at.legal_moves()[0]")
    others = {"bot": f"bot:{bot}", "engine": "gtp:no-such-engine"}
    leave_game(others.get(fault, f"alphabeta:depth=1,model={model}"))
    bot.unlink()
    if fault == "damaged":
        model.write_bytes(model.read_bytes()[:-9])
    elif fault == "another game's":
        shutil.copy(MODEL.with_stem("go"), model)
    else:
        model.unlink()

    window = open_window()
    window.click("Continue")
    assert TITLE in window.text
    assert cause in window.text
    window.click("opponent kind random")
    window.click("Continue")
    window.wait_until(lambda: window.controller.awaits_human)
    assert (players(window), len(window.position.moves)) == (["human", "random"], 4)
    assert window.app.sessions.current.rematch().a == "random"

    window = open_window()
    window.click("Continue")
    assert (window.app.popups.dialogs, players(window)) == ([], ["human", "random"])
    with Library(tmp_path) as library:
        assert len(list(library.texts(Filter()))) == 1


def test_closing_the_dialog_changes_nothing_and_the_file_may_come_back(
    open_window, leave_game, model
):
    leave_game(opponent := f"alphabeta:depth=1,model={model}")
    model.unlink()
    window = open_window()
    window.click("othello board")
    assert TITLE in window.text
    window.press(pygame.K_ESCAPE)
    shutil.copy(MODEL, model)
    window.click("Continue")
    window.wait_until(lambda: window.controller.awaits_human)
    assert players(window) == ["human", opponent]


def test_an_older_game_in_the_library_gets_the_same_offer(open_window, leave_game, model, tmp_path):
    leave_game(f"alphabeta:depth=1,model={model}")
    with Library(tmp_path) as library:
        stored = library.unfinished()
    leave_game("level:1")
    model.unlink()
    window = open_window()
    window.app.launcher.resume(stored)
    window.wait()
    assert TITLE in window.text
    window.press(pygame.K_TAB, pygame.K_TAB, pygame.K_LEFT)  # From a level to a person.
    window.press(pygame.K_TAB, mod=pygame.KMOD_SHIFT)
    window.press(pygame.K_RETURN)
    assert window.controller.awaits_human
    assert (window.controller.humans, len(window.position.moves)) == (list(Side), 3)
