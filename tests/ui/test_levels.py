import pygame
import pytest

from plyground.games import GAMES, Side, level_set_of, new_game
from plyground.rating.store import RatingStore
from plyground.ui import routes

LEVEL_SET = level_set_of(new_game("othello"))


def rated_game(window):
    window.click("othello set-up")
    window.click("second kind adaptive")
    window.click("Start")
    window.play("f5")
    window.wait_until(lambda: window.controller.awaits_human)


def resign(window):
    window.click("Resign")
    window.wait()


@pytest.mark.parametrize("game", GAMES)
def test_the_default_opponent_is_a_level(window, game):
    window.click(f"{game} play")
    assert window.controller.lineup.specs[Side.SECOND].name == "level"
    assert "Level" in window.text


def test_the_slider_offers_only_the_levels_that_a_board_has_room_for(window):
    for game in ("go", "tictactoe"):
        window.app.navigator.pop_to_root()
        window.wait()
        window.click(f"{game} set-up")
        while window.find("second level plus").enabled:
            window.click("second level plus")
        top = len(level_set_of(new_game(game)).levels)
        assert window.app.settings.setup_of(game).playing[1] == f"level:{top}"
        assert ("its rank is an estimate" in window.text) == (game == "go")
    assert top < 10


def test_a_loss_is_rated_once_and_the_rematch_is_easier(window, tmp_path):
    rated_game(window)
    first = window.app.sessions.current.rated_game.level
    resign(window)
    assert "moved your rating by −" in window.text
    window.click("Undo")
    resign(window)
    assert [each[1:3] for each in RatingStore(tmp_path).history(LEVEL_SET).results] == [(first, 0)]
    window.click("Rematch")
    assert window.app.sessions.current.rated_game.level < first
    assert window.controller.humans == [Side.SECOND]


@pytest.mark.parametrize("key", [pygame.K_z, pygame.K_h])
def test_undo_or_a_hint_voids_the_rating_even_after_a_restart(open_window, tmp_path, key):
    window = open_window()
    rated_game(window)
    window.press(key)
    window.click("Go on unrated")
    window.press(pygame.K_END)
    window.settle()
    window.click("Rating")
    assert "not rated" in window.text
    window = open_window()
    window.click("Continue")
    resign(window)
    assert window.controller.is_over
    assert not RatingStore(tmp_path).history(LEVEL_SET).results


@pytest.mark.parametrize("key", "eiouvwc")
def test_whatever_helps_in_a_rated_game_asks_first_and_only_once(window, key):
    window.app.launcher.start_at(new_game("go"), "adaptive", "human")
    window.wait_until(lambda: window.controller.awaits_human)
    window.press(ord(key), pygame.K_ESCAPE)
    assert (window.app.sessions.current.is_rated, "Moves" in window.text) == (True, True)
    window.click("Thinking")
    assert "Its own chances" not in window.text
    window.click("Go on unrated")
    assert ("Its own chances" in window.text, window.app.sessions.current.is_rated) == (True, False)
    window.press(ord(key))
    assert not window.app.popups.dialogs


def test_looking_back_is_no_help_but_playing_another_move_is(window):
    rated_game(window)
    window.press(pygame.K_HOME, pygame.K_END, pygame.K_HOME)
    assert window.app.sessions.current.rated_game.is_open
    window.play("d3")
    window.click("Go on unrated")
    window.wait()
    assert window.app.sessions.current.rated_game.is_void


def test_a_game_keeps_its_level_and_its_rating_over_a_restart(open_window, tmp_path):
    window = open_window()
    rated_game(window)
    level = window.app.sessions.current.rated_game.level
    assert RatingStore(tmp_path).add(LEVEL_SET, level, 1).level != level
    window = open_window()
    window.click("Continue")
    assert f"Level {level}" in window.text
    resign(window)
    assert RatingStore(tmp_path).history(LEVEL_SET).results[-1][1:3] == (level, 0)


def test_damaged_ratings_are_named_and_kept(window, tmp_path):
    rated_game(window)
    (tmp_path / "ratings.json").write_text("{")
    resign(window)
    assert "damaged" in window.text
    window.click("Rematch")
    assert window.app.popups.dialogs
    assert (tmp_path / "ratings.json").read_text() == "{"


@pytest.mark.parametrize("game", ["go:handicap=4", "go:komi=-20", "tictactoe:rows=9,cols=9"])
def test_an_uneven_game_is_not_rated(window, game):
    window.app.launcher.start_at(new_game(game), "human", "adaptive")
    window.wait(0)
    window.click("Rating")
    assert "not rated" in window.text


def test_analysing_a_game_from_the_library_voids_the_rating(window, tmp_path):
    rated_game(window)
    window.app.navigator.push(routes.Library())
    window.settle()
    window.click(next(c.label for c in window.app.controls.all if "You –" in c.label))
    window.settle()
    assert not window.app.sessions.current.rated_game.is_void
    window.click("Analysis")
    assert not window.app.sessions.current.rated_game.is_void
    window.click("Go on unrated")
    assert window.app.sessions.current.rated_game.is_void
