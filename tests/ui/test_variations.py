"""Variations at the table and on the analysis board, and what a game keeps between screens."""

import pygame
import pytest

from plyground.records.tree import GameTree
from plyground.ui.platform import clipboard
from tests.play.helpers import main_line, variations
from tests.records.samples import LESSON, read

CTRL = pygame.KMOD_CTRL
LEFT_OUT = "variations are left out"


def copied(window):
    """The game as the current screen exports it."""
    window.press(pygame.K_c, mod=CTRL)
    return GameTree.from_record(read(clipboard.get()))


def try_move(window, name):
    position = window.screen.position
    window.click_at(window.point_of(position.parse_move(name), position))


@pytest.fixture
def lesson(window):
    """The study board of a record with names, comments and variations, after its first move."""
    window.app.drop(LESSON)
    window.settle()
    window.press(pygame.K_RIGHT)
    return window


def test_a_replaced_move_at_the_table_is_reached_by_mouse_and_by_keyboard(start_game):
    window = start_game("othello", moves="f5 d6 c3")
    window.press(pygame.K_z, pygame.K_z)
    window.play("f6")
    assert "kept as a variation" in window.text
    window.click("Undo")
    window.click("2 · d6")
    window.click("Last move")
    assert window.position.format_move(window.position.moves[-1]) == "c3"
    window.click("Main line")
    window.press(pygame.K_2, pygame.K_END)
    assert main_line(copied(window)) == "f5 f6"
    window.play("d3")
    assert (main_line(copied(window)), window.find("Main line")) == ("f5 d6 c3 d3", None)


def test_a_move_at_an_earlier_position_of_the_analysis_is_a_variation(start_game):
    window = start_game("othello", moves="f5 d6 c3")
    window.press(pygame.K_i, pygame.K_LEFT, pygame.K_LEFT)
    try_move(window, "f6")
    window.press(pygame.K_0, pygame.K_2)
    assert window.screen.position.format_move(window.screen.position.moves[-1]) == "f6"
    window.press(pygame.K_0, pygame.K_HOME)
    tree = copied(window)
    tree.seek(1)
    assert variations(tree) == ["d6 c3", "f6"]
    assert not window.controller.tree.has_variations


@pytest.mark.parametrize("way", [(), (pygame.K_w,), (pygame.K_u, pygame.K_HOME)], ids=str)
def test_the_analysis_of_a_game_at_the_table_has_all_of_it(start_game, way):
    window = start_game("othello", "human", "random", "f5 d6 c3 d3")
    window.click("Undo")
    window.play("c5")
    window.click("Resign")
    window.press(pygame.K_HOME, pygame.K_PERIOD, pygame.K_PERIOD)
    game = copied(window)
    assert (game.has_variations, game.info[:2], game.info.result) == (
        True,
        ("human", "random"),
        "W+R",
    )
    window.press(*way, pygame.K_i)
    assert window.screen.tree.cursor == 2 - len(way)
    assert copied(window).to_record() == game.to_record()


@pytest.mark.parametrize("tab", ["Analysis", "Review", "Openings", "About"])
def test_looking_at_a_record_changes_nothing_in_it(lesson, tab):
    lesson.click(tab)
    lesson.press(pygame.K_2, pygame.K_HOME, pygame.K_c)
    assert "Look at A." in lesson.text
    assert copied(lesson).to_record().text == read(LESSON).text


@pytest.mark.parametrize("way", ["Two people", "Play as White"])
def test_a_game_played_on_from_a_record_keeps_its_comments_and_later_moves(lesson, way):
    lesson.click("Play on")
    lesson.click(way)
    tree = copied(lesson)
    assert (main_line(tree), variations(tree)) == ("E5", ["C7 G3", "D6 pass"])
    assert (tree.root.comment, tree.info.second, tree.info.result) == ("Look at A.", "human", "")


def test_a_pasted_record_is_whole_and_an_edit_that_changes_nothing_keeps_it(window):
    window.click("Study")
    clipboard.put(LESSON)
    window.press(pygame.K_v, mod=CTRL)
    window.click("Arrange")
    window.click("Done")
    assert copied(window).to_record().text == read(LESSON).text


@pytest.mark.parametrize(
    ("game", "moves", "name", "is_told"),
    [
        ("tictactoe", "a1 b1", "game.plyg", False),
        ("othello", "f5 d3", "game.ggf", True),
        ("othello", "f5 d3", "game.sgf", False),
        ("othello", "f5 d3", "game.pgn", False),
    ],
)
def test_the_user_is_told_when_an_export_leaves_variations_out(
    start_game, tmp_path, monkeypatch, game, moves, name, is_told
):
    window = start_game(game)
    monkeypatch.setattr(
        window.app.exporter.own_files.files,
        "choose",
        lambda _mode, _title, save, _name: save([tmp_path / name]),
    )
    for count, move in enumerate(moves.split()):
        window.press(pygame.K_HOME)
        window.play(move)
        assert copied(window).has_variations == bool(count)
        window.press(pygame.K_s, mod=CTRL)
        window.settle()
        assert name in window.text.replace(". ", ".")
        assert (LEFT_OUT in window.text.lower()) == (bool(count) and is_told)
        window.app.popups.close_all()


def test_the_study_board_exports_its_record_as_it_is_stored(window):
    window.app.drop(nested := "(;SZ[9](;B[ee](;W[cc])))")
    window.settle()
    window.press(pygame.K_c, mod=CTRL)
    assert read(clipboard.get()).text == read(nested).text
