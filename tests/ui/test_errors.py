"""What the window does with an error that nobody foresaw."""

import pygame
import pytest

from plyground import new_game
from plyground.system.log import log_path
from plyground.ui import routes
from plyground.ui.screens.home import HomeScreen


def fail(*_arguments):
    raise RuntimeError("boom")


def test_an_error_says_where_the_log_is_and_the_game_can_be_continued(start_game, monkeypatch):
    window = start_game("othello", moves="f5")
    window.screen.update = fail
    window.app.guarded_step()
    window.app.guarded_step()
    assert "RuntimeError: boom" in window.text
    assert "".join(str(log_path()).split()) in "".join(window.text.split())
    opened = []
    monkeypatch.setattr("plyground.ui.services.popups.show_folder", opened.append)
    window.click("Open its folder")
    assert opened == [log_path().parent]
    window.click("Close")
    window.click("Continue")
    window.play("d6")
    assert len(window.position.moves) == 2


def test_an_error_that_will_not_go_away_ends_the_loop(window, monkeypatch):
    monkeypatch.setattr(HomeScreen, "update", fail)
    with pytest.raises(RuntimeError, match="boom"):
        window.app.run()


def refuse(_thread):
    raise RuntimeError("can't start new thread")


def test_with_no_thread_to_be_had_it_says_so_and_goes_on_later(open_window, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("threading.Thread.start", refuse)
        window = open_window()
        window.app.launcher.start_at(new_game("othello"), "human", "random")
        window.wait()
        window.play("f5")
        window.wait_until(lambda: window.controller.failed)
        assert "A thread cannot be started" in window.text
        assert "log" not in window.text
        window.click("Close")
    window.click("Play on")
    window.wait_until(lambda: len(window.position.moves) == 2)


@pytest.mark.parametrize(
    "route",
    [routes.Library(), routes.Arena(), routes.Train(), routes.Lab(), routes.Study()],
)
def test_every_screen_survives_having_no_thread(route, window, monkeypatch):
    monkeypatch.setattr("threading.Thread.start", refuse)
    window.app.navigator.push(route)
    for _ in range(5):
        window.wait()
    assert window.app.navigator.routes[-1] is route
    assert len(window.app.popups.dialogs) <= 1
    assert not log_path().exists() or "Traceback" not in log_path().read_text()


def test_a_huge_text_gets_a_short_refusal(window):
    for event in ({"text": "x" * 10**6}, {"file": "x" * 10**6}):
        window.send(pygame.DROPTEXT if "text" in event else pygame.DROPFILE, **event)
        window.wait_until(lambda: window.app.popups.dialogs)
        window.wait()
        assert len(window.text) < 2000
        window.app.popups.close_all()
