"""The window says when it goes on in a lesser way."""

import pygame
import pytest

from plyground.games import level_set_of, new_game
from plyground.models import fallback, loading
from plyground.rating.history import RatingHistory
from plyground.records.tree import GameTree
from plyground.ui import routes
from plyground.ui.platform import sounds
from plyground.ui.services.settings import Setup

NOTICE = "Playouts take the place of the network"


@pytest.fixture(params=["onnxruntime is not installed", "a library is too old"])
def cause(request, monkeypatch):
    monkeypatch.setattr(fallback, "_failure", None)
    if "installed" in request.param:
        monkeypatch.setattr(fallback, "_has_runtime", lambda: False)
    else:
        monkeypatch.setattr(loading, "_network", lambda *_: request.param)
    return request.param


def read_notice(window, cause):
    window.wait_until(lambda: window.app.popups.dialogs)
    assert NOTICE in window.text
    assert cause in window.text
    window.press(pygame.K_RETURN)


def test_a_stand_in_is_announced_once_and_its_game_is_not_rated(window, start_game, cause):
    start_game("go", "human", "adaptive")
    read_notice(window, cause)
    window.play("E5")
    window.wait_until(lambda: window.controller.awaits_human)
    window.press(pygame.K_p)
    window.wait_until(lambda: window.controller.awaits_human or window.controller.is_counting)
    assert not window.app.popups.dialogs
    assert ("Playouts" in window.text, "kyu" in window.text) == (True, False)
    window.controller.resign()
    window.wait()
    assert window.controller.is_over
    assert window.app.sessions.current.rated_game.is_void
    level_set = level_set_of(new_game("go"))
    assert window.app.sessions.ratings.history(level_set) == RatingHistory(level_set)

    window.app.navigator.push(routes.Setup("go"))
    window.wait()
    assert NOTICE in window.text
    assert "We estimate it" not in window.text


def test_a_game_that_needs_no_network_is_still_rated(window, start_game, cause):
    start_game("othello", "human", "adaptive").play("f5")
    window.controller.resign()
    window.wait()
    assert window.app.sessions.current.rated_game.gain is not None


@pytest.mark.parametrize("place", ["estimate", "review", "analysis"])
def test_the_tools_announce_it_too(window, start_game, cause, place):
    tree = GameTree.from_position(new_game("go", "E5 C5"))
    if place == "estimate":
        start_game("go", moves="E5").press(pygame.K_e)
    else:
        route = routes.Study(tree.to_record(), place.title())
        window.app.navigator.push(route)
    read_notice(window, cause)


def test_a_substitute_for_the_usual_opponent_is_named(window, tmp_path):
    gone = f"alphabeta:model={tmp_path / 'gone.plym'}"
    window.app.settings.set_setup("othello", Setup("othello", ("human", gone), (gone, gone)))
    window.app.launcher.start_at(new_game("othello"), "human", None)
    window.wait(0)
    assert "Your usual opponent cannot play this game, so you face Level" in window.text


def test_a_missing_sound_device_is_named(window, monkeypatch):
    def refuse():
        raise pygame.error("there is no audio device")

    monkeypatch.setattr(pygame.mixer, "get_init", lambda: None)
    monkeypatch.setattr(sounds, "_open_device", refuse)
    window.app.play_sound("move")
    window.wait_until(lambda: "There is no sound: there is no audio device" in window.text)
