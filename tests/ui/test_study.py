import pygame
import pytest

from plyground.games import Side, new_game
from plyground.play.analysis.review import Review
from plyground.records.tree import GameTree
from plyground.ui import routes
from plyground.ui.boards import overlay
from plyground.ui.platform import clipboard


@pytest.fixture
def shown(monkeypatch):
    """The tags that have been drawn on a board."""
    drawn, draw = [], overlay.draw_tags
    monkeypatch.setattr(overlay, "draw_tags", lambda p, t: (t and drawn.append(t), draw(p, t)))
    return drawn


def test_the_overlay_is_on_when_watching_and_off_against_a_person(start_game, shown):
    window = start_game("othello", "human", "alphabeta:depth=3")
    window.app.settings.change(motion=False)
    window.play("f5")
    window.wait_until(lambda: window.controller.awaits_human)
    window.press(pygame.K_COMMA)
    assert not shown
    window.press(pygame.K_v)
    assert shown[-1] == overlay.tags_of(window.controller.tree.line[2].analysis)
    assert window.controller.was_helped
    shown.clear()
    window = start_game("othello", "mcts:sims=50", "alphabeta:depth=3")
    window.wait_until(lambda: shown)


def test_why_gives_the_value_the_alternatives_and_the_replies(start_game):
    window = start_game("othello", "human", "minimax:depth=3")
    window.play("f5")
    window.wait_until(lambda: window.controller.awaits_human)
    search, name = window.controller.tree.node.analysis, window.position.format_move
    window.click("Why this move?")
    assert f"Why {name(search.move)}?" in window.text
    assert f"White's chances after this move at {(search.value + 1) / 2:.0%}" in window.text
    window.click("candidate 1")
    window.wait(5)
    other = search.candidates[1]
    assert window.screen._animation.shown(window.frame)[0].moves[1:] == [other.move, *other.line]
    window.press(pygame.K_RETURN)
    assert window.find("Hint")


def test_a_player_with_no_reasons_gets_a_second_opinion(start_game):
    window = start_game("tictactoe", "random", "human")
    window.wait_until(lambda: window.controller.awaits_human)
    window.press(pygame.K_w)
    assert "left no reasons" in window.text
    window.settle()
    played = window.position.format_move(window.position.moves[0])
    assert window.find("candidate 0").label == played != window.find("candidate 1").label


def test_the_analysis_follows_moves_for_both_sides(window):
    window.app.navigator.push(routes.study_of(GameTree.from_position(new_game("tictactoe"))))
    window.wait()
    screen = window.screen
    for cell in (0, 1):
        window.click_at(window.point_of(cell, screen.position))
    window.settle()
    assert screen.analysis.result.value == 1
    window.press(pygame.K_LEFT)
    window.settle()
    assert screen.analysis.result.value == 0
    window.click("candidate 0")
    assert screen.position.moves == [0, 4]
    window.click("Play on")
    window.click("Play as X")
    assert window.controller.humans == [Side.FIRST]


def test_a_position_is_arranged_and_an_impossible_one_named(window):
    window.click("Study")
    window.click("Arrange")
    screen = window.screen
    window.click_at(window.point_of(0, screen.position))
    window.click("brush 2")
    for cell in (1, 9):
        window.click_at(window.point_of(cell, screen.position))
    assert "no liberties" in window.text
    assert not window.find("Done").enabled
    window.click_at(window.point_of(9, screen.position))
    window.click("turn second")
    window.click("Done")
    assert (screen.position.cells()[:3], screen.position.to_move) == (b"\1\2\0", Side.SECOND)


def test_a_position_is_pasted_and_nonsense_refused(window, monkeypatch):
    window.click("Study")
    for text in ("(;SZ[13];B[cc])", "Z99"):
        monkeypatch.setattr(clipboard, "get", lambda text=text: text)
        window.press(pygame.K_v, mod=pygame.KMOD_CTRL)
        assert window.screen.position.rows == 13
    assert "'Z99' is not a move" in window.text


def test_a_pasted_board_says_whose_turn_was_assumed(window, monkeypatch):
    window.click("Study")
    board = "".join("-XO"[cell] for cell in new_game("othello", "f5").cells())
    monkeypatch.setattr(clipboard, "get", lambda: board)
    window.press(pygame.K_v, mod=pygame.KMOD_CTRL)
    assert window.screen.position.to_move is Side.SECOND
    assert "so White is assumed" in window.text


def test_a_lost_game_is_reviewed_and_tried_again_from_its_mistake(start_game):
    window = start_game("tictactoe", "level:4", "human", "a1 b1 b2 c3 a2 c2 a3")
    window.click("Review")
    window.wait_until(lambda: "Move 2: b1" in window.text)
    window.click("Previous mistake")
    assert "b2 was better" in window.text
    window.click("Play on")
    window.click("Try again from here")
    assert window.position.moves == [0]
    assert list(map(str, window.controller.lineup.specs.values())) == ["level:4", "human"]


@pytest.mark.parametrize("way", [(), (pygame.K_w,), (pygame.K_u,)])
def test_one_key_opens_the_analysis_from_the_table_the_reasons_and_the_review(start_game, way):
    window = start_game("tictactoe", "level:4", "human")
    window.wait_until(lambda: window.controller.awaits_human)
    window.press(*way, pygame.K_i)
    assert window.find("Arrange")


def test_a_record_of_the_library_is_reviewed(window):
    window.app.drop("(;SZ[5];B[aa];W[cc])")
    window.settle()
    window.click("Review")
    window.wait_until(lambda: "Move 1: A5" in window.text)
    assert "Black: Lead (points)" in window.text


def test_a_review_is_not_begun_again_while_its_first_position_is_searched(window, monkeypatch):
    begun = []
    monkeypatch.setattr(Review, "run", lambda review, *_: begun.append(review))
    window.app.drop("(;SZ[5];B[aa];W[cc])")
    window.settle()
    window.click("Review")
    for _ in range(5):
        window.settle()
    assert len(begun) == 1
