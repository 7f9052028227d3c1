"""A person at the table, through real events."""

import random

import pygame
import pytest

from plyground.games import GAMES, Cell, Side, new_game
from plyground.players import new_player

FORCED_PASS = "c4 c3 c2 b2 e6 c1 a1 a3"
LONG_SEARCH = "mcts:time=600"


def names(window):
    return [window.position.format_move(move) for move in window.position.moves]


def pixels(window, cell):
    x, y = window.point_of(cell, window.position)
    return pygame.image.tobytes(
        window.app.display.surface.subsurface(x - 25, y - 25, 50, 50), "RGB"
    )


@pytest.mark.parametrize("game", GAMES)
def test_two_clicks_make_the_first_move(window, game):
    window.click(f"{game} play")
    move = window.position.legal_moves()[0]
    window.click_cell(move)
    assert window.position.moves == [move]


@pytest.mark.parametrize("machine", ["minimax:depth=1", "alphabeta:depth=2", "mcts:sims=50"])
@pytest.mark.parametrize("game", ["go:size=5", "othello:size=6", "isolation", "tictactoe"])
def test_a_game_is_played_to_its_end(start_game, game, machine):
    seats = ["human", machine] if "alpha" in machine else [machine, "human"]
    window, person = start_game(game, *seats), new_player("random", seed=2)
    window.app.settings.change(may_resign=False)
    while True:
        window.wait_until(
            lambda: window.controller.awaits_human or window.controller.to_move is None
        )
        if window.controller.to_move is None:
            break
        window.click_cell(person.think(window.position).move)
    assert new_game(game, " ".join(names(window))).outcome() is not None
    window.wait_until(lambda: window.controller.is_over or window.controller.count)
    if not window.controller.is_over:
        window.click("Accept")
    assert any(verdict in window.text for verdict in ("You win", " wins", "A draw"))


def test_two_people_take_turns_and_the_winner_is_named(start_game):
    window = start_game("tictactoe")
    window.play("a1 a2 b1 b2 c1")
    assert "X wins" in window.text


def test_the_margin_counts_the_empty_squares(start_game):
    window = start_game("othello")
    window.play("e6 f4 e3 f6 g5 d6 e7 f5 c5")
    assert "Black wins by 64 discs" in window.text


@pytest.mark.parametrize(
    ("game", "moves", "click", "reason"),
    [
        ("go:size=5", "B3 C3 C4 D4 C2 D2 A1 E3 D3", "C3", "Ko"),
        ("go:size=5", "A2 E5 B1", "A1", "Suicide"),
        ("go:size=5", "A2", "A2", "taken"),
        ("othello", "", "a1", "flips nothing"),
        ("isolation", "a1 b1", "c1", "path is blocked"),
        ("isolation", "a1 e5", "b3", "straight line"),
        ("isolation:variant=knight", "a1 e5", "a2", "knight's jump"),
    ],
)
def test_an_illegal_click_says_why_for_a_while(start_game, game, moves, click, reason):
    window = start_game(game, moves=moves)
    window.play(click)
    assert reason in window.text
    assert names(window) == moves.split()
    window.wait(10)
    assert reason not in window.text


def test_a_forced_pass_is_announced_and_one_undo_crosses_it(start_game):
    window = start_game("othello", "human", "alphabeta:depth=1", FORCED_PASS)
    window.wait_until(lambda: "You have no move, so you pass." in window.text)
    window.wait_until(lambda: window.controller.awaits_human)
    assert names(window)[8] == "pass"
    assert names(window)[9] in ("c5", "f6")
    window.click("Undo")
    assert names(window) == FORCED_PASS.split()[:6]
    window.click("Redo")
    assert window.controller.tree.is_at_end


def test_undo_after_the_end_and_after_resigning(start_game):
    window = start_game("tictactoe")
    window.play("a1 a2 b1 b2 c1")
    window.click("Undo")
    window.play("c3")
    window.click("Resign")
    assert "X wins by resignation" in window.text
    window.click("Undo")
    assert "Your turn" in window.text
    assert names(window) == ["a1", "a2", "b1", "b2", "c3"]


def test_a_hint_finds_the_winning_move(start_game):
    window = start_game("tictactoe", moves="a1 a2 b1 b2")
    window.click("Hint")
    window.wait_until(lambda: "Hint: " in window.text)
    assert "Hint: c1" in window.text


def test_move_now_ends_a_long_search(start_game):
    window = start_game("go", LONG_SEARCH, "human")
    window.wait_until(lambda: "Thinking ·" in window.text)
    window.click("Move now")
    window.wait_until(lambda: window.controller.awaits_human)
    assert len(window.position.moves) == 1


def test_a_click_during_the_machines_turn_plays_nothing(start_game):
    window = start_game("go", LONG_SEARCH, "human")
    window.click_cell(0)
    assert "Wait for your turn." in window.text
    assert not window.position.moves


@pytest.mark.parametrize(("way_out", "there"), [("Home", "Continue"), ("New game", "Start")])
def test_leaving_stops_a_long_search(start_game, way_out, there):
    window = start_game("go", LONG_SEARCH, "human")
    window.wait_until(lambda: "Thinking ·" in window.text)
    window.click(way_out)
    assert window.find(there)
    start_game("tictactoe", "minimax:depth=1", "human").wait_until(
        lambda: window.controller.awaits_human
    )
    assert len(window.position.moves) == 1


def test_closing_the_window_ends_the_loop_during_a_search(start_game):
    window = start_game("go", LONG_SEARCH, "human")
    pygame.event.post(pygame.Event(pygame.QUIT))
    window.app.run()
    assert not window.app.is_running


def test_continue_returns_to_the_game(start_game):
    window = start_game("othello")
    window.play("f5 d6")
    window.click("Home")
    window.click("Continue")
    window.play("c3")
    assert names(window) == ["f5", "d6", "c3"]


def test_a_rematch_swaps_the_sides(start_game):
    window = start_game("tictactoe", "human", "random")
    window.click("Resign")
    window.click("Rematch")
    assert window.controller.humans == [Side.SECOND]


def test_the_move_list_goes_back_and_the_game_can_go_on_from_there(start_game):
    window = start_game("othello", "human", "alphabeta:depth=1", "f5 d6 c3 d3")
    window.click("Moves")
    window.click("1 f5")
    window.wait(5)
    assert names(window) == ["f5"]
    window.click("Last move")
    assert len(names(window)) == 4
    window.click("1 f5")
    window.click("Play on")
    window.wait_until(lambda: window.controller.awaits_human)
    assert window.controller.tree.main_line[-1].number == 2


def test_the_keyboard_alone_plays_a_game(window):
    window.press(pygame.K_TAB)
    while window.app.controls.focus != "tictactoe set-up":
        window.press(pygame.K_TAB)
    window.press(pygame.K_RETURN)
    while window.app.controls.focus != "second kind":
        window.press(pygame.K_TAB)
    window.press(pygame.K_LEFT, pygame.K_ESCAPE, pygame.K_4)
    enter, up, down, left, right = (
        getattr(pygame, f"K_{name}") for name in ("RETURN", "UP", "DOWN", "LEFT", "RIGHT")
    )
    window.press(enter, enter, up, enter, left, enter, down, enter, down, right, right, enter)
    assert names(window) == ["b2", "b1", "a1", "a2", "c3"]
    assert "X wins" in window.text


def test_a_held_key_does_not_repeat_a_command(start_game):
    window = start_game("go")
    for _ in range(3):
        window.send(pygame.KEYDOWN, key=pygame.K_p, mod=0, unicode="p")
    assert names(window) == ["pass"]


def test_the_pointer_shows_a_preview_only_where_a_move_is_legal(start_game):
    window = start_game("othello")
    for name, is_legal in (("f5", True), ("a1", False)):
        cell = window.position.parse_move(name)
        plain = pixels(window, cell)
        window.hover(window.point_of(cell, window.position))
        assert (pixels(window, cell) != plain) == is_legal


@pytest.mark.parametrize("motion", [True, False])
def test_a_flip_is_animated_unless_that_is_turned_off(start_game, motion):
    window = start_game("othello")
    window.app.settings.change(motion=motion)
    window.play("f5")
    flipped, looks = window.position.parse_move("e5"), set()
    for _ in range(8):
        looks.add(pixels(window, flipped))
        window.wait(0.04)
    assert (len(looks) > 2) if motion else (len(looks) == 1)


def test_an_idle_window_draws_nothing(start_game):
    window = start_game("go", moves="E5")
    window.wait(10)
    window.now += 10
    assert not window.app.step()


def test_an_error_on_the_worker_is_a_message_and_the_game_goes_on(start_game, monkeypatch):
    window = start_game("tictactoe", "human", "random")
    with monkeypatch.context() as patch:
        patch.setattr(type(new_player("random")), "think", lambda *_, **__: 1 / 0)
        window.play("b2")
        window.wait_until(lambda: "division by zero" in window.text)
    window.click("Close")
    window.click("Play on")
    window.wait_until(lambda: window.controller.awaits_human)
    assert window.position.cells().count(Cell.SECOND) == 1


@pytest.mark.parametrize("size", [(800, 600), (1000, 1400), (3840, 2160)])
def test_clicks_land_on_their_cells_at_any_size(start_game, size):
    window = start_game("tictactoe:rows=7,cols=15,k=9")
    window.resize(size)
    cells = [0, 14, 90, 104, *random.Random(1).sample(range(15, 90), 3)]
    for cell in cells:
        window.click_cell(cell)
    assert window.position.moves == cells


@pytest.mark.parametrize(
    ("first", "second", "people"),
    [
        (None, None, [Side.FIRST]),
        ("mcts:sims=1", None, [Side.SECOND]),
        (None, "human", [Side.SECOND]),
        ("human", "human", list(Side)),
    ],
)
def test_the_play_command_fills_the_empty_seats(window, first, second, people):
    window.app.launcher.start_at(new_game("othello", "f5"), first, second)
    assert window.controller.humans == people


def test_a_double_click_on_a_card_plays_no_move(window):
    point = window.find("go board").box.center
    for clicks in (1, 2):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            window.send(kind, pos=point, button=pygame.BUTTON_LEFT, clicks=clicks)
    assert window.controller.awaits_human
    assert not window.position.moves


def test_chords_do_only_undo_and_redo_and_one_may_resign_after_undo(start_game):
    window = start_game("othello", moves="f5 d6")
    window.press(pygame.K_x, mod=pygame.KMOD_CTRL)
    window.press(pygame.K_z, mod=pygame.KMOD_CTRL)
    assert (window.controller.result, len(window.position.moves)) == (None, 1)
    window.press(pygame.K_z, mod=pygame.KMOD_CTRL | pygame.KMOD_SHIFT)
    assert len(window.position.moves) == 2
    window.press(pygame.K_z, pygame.K_x)
    assert (window.controller.result.text, len(window.position.moves)) == ("B+R", 1)


def test_the_picture_of_an_unfinished_game_continues_it(start_game):
    window = start_game("othello", moves="f5 d6")
    window.click("Home")
    window.click("othello board")
    assert len(window.position.moves) == 2


def test_a_new_game_starts_from_the_choices_of_this_one(start_game):
    window = start_game("go:size=13", "random", "human")
    window.click("New game")
    window.click("Start")
    assert (window.position.rows, window.controller.humans) == (13, ["second"])


def test_a_tall_window_puts_the_panel_under_the_board(start_game):
    window = start_game("go")
    window.resize((900, 1400))
    assert window.find("Resign").box.top > window.find("Board").box.bottom
    assert not window.frame.cut_short
