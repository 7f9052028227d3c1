"""Other programs as players in the window."""

import gc

import pygame
import pytest

from plyground import new_game
from tests.peers import faulty


def test_a_command_is_typed_and_checked_before_the_game(window, tmp_path):
    window.click("go set-up")
    window.click("Algorithms…")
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
    assert window.find("Play on")
    assert log.read_text().count("started") == 1
    assert not untouched.exists()


def test_an_engine_left_without_a_command_leads_back_to_the_set_up(open_window):
    window = open_window()
    window.click("go set-up")
    window.click("Algorithms…")
    window.click("second kind gtp")
    window.click("second command")
    window.press(pygame.K_a, mod=pygame.KMOD_CTRL)
    window.press(pygame.K_BACKSPACE)
    window = open_window()
    window.click("go play")
    assert "Type a command." in window.text


def test_a_working_folder_is_checked_used_and_remembered(open_window, tmp_path):
    (folder := tmp_path / "my engine").mkdir()
    window = open_window()
    window.click("go set-up")
    window.click("Algorithms…")
    window.click("second kind gtp")
    window.click("second folder")
    window.type(str(folder)[:-1])
    assert "no such folder" in window.text
    assert not window.find("Start").enabled
    window.type(str(folder)[-1])
    window.click("second command")
    window.press(pygame.K_a, mod=pygame.KMOD_CTRL)
    window.type(faulty("C3", "log").removeprefix("gtp:"))
    window.close()
    window = open_window()
    window.click("go set-up")
    assert window.find("second folder").editor.text == str(folder)
    window.click("Start")
    window.play("E5")
    window.wait_until(lambda: len(window.position.moves) == 2)
    assert (folder / "log").exists()


def wait_for_text(window, text):
    """Lets the window's clock run, which otherwise stands still while a task is busy."""
    window.wait_until(lambda: window.wait() or text in window.text)


def has_ended(log):
    return not pytest.importorskip("psutil").pid_exists(int(log.read_text().split()[1]))


def test_a_slow_start_is_shown_and_can_be_cancelled(window, start_game, tmp_path):
    start_game("go", second=faulty("tune", tmp_path / "log"))
    window.play("E5")
    wait_for_text(window, "is starting… tuning 2/55")
    window.click("Cancel")
    window.wait_until(lambda: has_ended(tmp_path / "log"))
    assert not window.app.popups.dialogs
    assert "starting" not in window.text.lower()
    (tmp_path / "tuned").touch()
    window.click("Play on")
    window.wait_until(lambda: len(window.position.moves) == 2)


@pytest.mark.parametrize("fault", ["tune", "hang"])
def test_stop_in_the_arena_ends_an_engine(fault, window, tmp_path):
    log = tmp_path / "log"
    window.click("Arena")
    window.settle()
    window.app.arena_screen.runner.begin("go", [faulty(fault, log), "random"], 2)
    window.send(pygame.WINDOWEXPOSED)
    if fault == "tune":
        wait_for_text(window, "is starting… tuning 2/55")
    else:
        window.wait_until(lambda: log.exists() and "genmove" in log.read_text())
    wait_for_text(window, "Playing…")
    gc.disable()
    try:
        window.click("Stop")
        window.settle()
        assert has_ended(log)
    finally:
        gc.enable()
    assert not window.app.popups.dialogs
