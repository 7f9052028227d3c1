"""Other programs as players in the window."""

import pygame

from plyground import new_game
from tests.peers import faulty


def test_a_command_is_typed_and_checked_before_the_game(window, tmp_path):
    window.click("go set-up")
    window.click("second kind gtp")
    window.click("second command")
    for text, problem in (("no-such-engine", "no such program"), ('"open', "not closed")):
        window.press(pygame.K_a, mod=pygame.KMOD_CTRL)
        window.type(text)
        assert problem in window.text
        assert not window.find("Start").enabled
    window.press(pygame.K_a, mod=pygame.KMOD_CTRL)
    window.type(faulty("C3", tmp_path / "log").removeprefix("gtp:"))
    assert not (tmp_path / "log").exists()
    window.click("Start")
    window.play("E5")
    window.wait_until(lambda: len(window.position.moves) == 2)
    assert window.position.format_move(window.position.moves[1]) == "C3"


def test_only_games_with_engines_offer_one(window):
    window.click("isolation set-up")
    assert window.find("second kind gtp") is None


def test_an_engine_that_dies_leaves_the_game_to_play_on(window, start_game, tmp_path):
    start_game("go", second=faulty("die", tmp_path / "log"))
    window.play("E5")
    window.wait_until(lambda: window.controller.failed)
    assert "out of memory" in window.text
    window.press(pygame.K_ESCAPE)
    window.click("Play on")
    window.wait_until(lambda: window.controller.failed)
    assert window.position.moves == [40]
    assert (tmp_path / "log").read_text().count("started") == 2


def test_neither_a_saved_game_nor_a_record_starts_a_program(open_window, tmp_path):
    log = tmp_path / "log"
    window = open_window()
    window.app.launcher.start_at(new_game("go"), "human", faulty("hang", log))
    window.wait()
    window.play("E5")
    window.wait_until(log.exists)
    assert not window.find("Move now").enabled
    window.close()
    untouched = tmp_path / "untouched"
    player = faulty("pass", untouched).replace("\\", "\\\\")
    (tmp_path / "game.sgf").write_text(f"(;GM[1]SZ[9]PB[{player}]PW[{player}];B[ee])")
    window = open_window()
    window.settle()
    window.send(pygame.DROPFILE, file=str(tmp_path / "game.sgf"))
    window.send(pygame.DROPCOMPLETE)
    window.settle()
    assert window.find("Play on from here")
    assert log.read_text().count("started") == 1
    assert not untouched.exists()


def test_an_engine_left_without_a_command_leads_back_to_the_set_up(open_window):
    window = open_window()
    window.click("go set-up")
    window.click("second kind gtp")
    window.click("second command")
    window.press(pygame.K_a, mod=pygame.KMOD_CTRL)
    window.press(pygame.K_BACKSPACE)
    window = open_window()
    window.click("go play")
    assert "Type a command." in window.text
