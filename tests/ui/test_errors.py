"""What the window does with an error that nobody foresaw."""

import pytest

from plyground.system.log import log_path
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
