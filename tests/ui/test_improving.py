"""The coach, puzzles, lessons and profiles, through real events."""

import pygame
import pytest

from plyground.games import GAMES, new_game
from plyground.records.library.store import Library
from plyground.records.reading import record_of
from plyground.records.record import GameInfo
from plyground.teaching.puzzles.exercise import State
from plyground.ui import routes
from plyground.ui.services.settings import Setup

PROBLEM = "(;SZ[19]AB[rs][qr]AW[rr]C[Take it.](;B[{}]C[Correct])(;B[sr]C[It runs.];W[rq]))"


@pytest.fixture
def coached(window):
    window.app.settings.change(coach=True, motion=False)
    window.app.launcher.start_at(new_game("tictactoe", "a1 b2 b1"), "level:4", "human")
    window.settle()
    return window


def try_move(window, name):
    position = window.screen.attempt.position
    if name == "pass":
        window.click("Pass")
    else:
        window.click_at(window.point_of(position.parse_move(name), position))
    window.settle()


def solve(window):
    while (attempt := window.screen.attempt).state is not State.SOLVED:
        window.press(pygame.K_h)
        window.settle()
        try_move(window, attempt.position.format_move(attempt.shown_answer))


def test_the_coach_holds_the_game_gives_its_reason_and_takes_the_move_back(coached):
    coached.play("a3")
    coached.settle()
    coached.wait(5)
    assert "does not block the threat on c1" in coached.text
    assert len(coached.position.moves) == 4
    coached.press(pygame.K_RETURN)
    coached.play("c1")
    coached.wait_until(lambda: len(coached.position.moves) == 5)
    assert not coached.find("Take it back")


def test_a_move_that_is_kept_is_punished(coached):
    coached.play("a3")
    coached.settle()
    coached.click("Keep the move")
    coached.wait_until(lambda: coached.controller.is_over)
    assert coached.controller.result.winner == "first"


def test_a_hint_comes_as_the_area_the_reason_and_the_move(coached):
    seen = []
    for _ in range(3):
        coached.press(pygame.K_h)
        coached.settle()
        seen.append([words in coached.text for words in ("area", "threatens to", "Hint: c1")])
    assert seen == [[True, False, False], [True, True, False], [True, True, True]]


def test_a_rated_game_asks_before_the_coach_makes_it_unrated(window):
    window.app.settings.set_setup(
        "othello", Setup("othello", ("human", "adaptive"), ("random",) * 2)
    )
    window.click("othello set-up")
    assert "A coached game is not rated." in window.text
    window.click("Start")
    window.press(pygame.K_c)
    assert window.app.sessions.current.is_rated
    window.click("Go on unrated")
    window.wait()
    assert not window.app.sessions.current.is_rated


def test_one_click_gives_a_puzzle_and_its_result_moves_the_rating(open_window):
    (window := open_window()).click("Puzzles")
    assert (window.screen.attempt.state, "rating: 700" in window.text) == (State.TO_MOVE, True)
    for name in ("game", "Tic-tac-toe"):
        window.click(name)
    first = window.screen.attempt.exercise
    wrong = next(m for m in first.start.legal_moves() if m not in first.judge.answers)
    try_move(window, first.start.format_move(wrong))
    assert "That does not work" in window.text
    window.press(pygame.K_RETURN)
    solve(window)
    window.press(pygame.K_RETURN)
    assert window.screen.attempt.exercise.id != first.id
    (window := open_window()).click("Puzzles")
    assert window.screen.game == "tictactoe"
    assert window.screen.chosen.rating(window.screen.practice.progress).value < 700


@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_is_played_to_its_end(window, game):
    window.app.settings.change(motion=False)
    window.app.navigator.push(routes.Puzzles("First steps", game))
    for _step in GAMES[game].tutor.lesson:
        window.wait(0)
        solve(window)
        window.click("Next")
    assert "all you need to begin" in window.text


def test_a_folder_of_problems_is_a_collection_with_progress(open_window, tmp_path):
    (folder := tmp_path / "tsumego").mkdir()
    for name, point in (("10.sgf", "qq"), ("9.sgf", "rq")):
        (folder / name).write_text(PROBLEM.format(point))
    (window := open_window()).app.drop([folder])
    window.settle()
    assert ("Take it." in window.text, "Correct" in window.text) == (True, False)
    window.press(
        pygame.K_DOWN, *[pygame.K_DOWN] * 9, *[pygame.K_RIGHT] * 9, pygame.K_UP, pygame.K_UP
    )
    window.press(pygame.K_LEFT, pygame.K_RETURN)
    window.settle()
    (folder / "broken.sgf").write_text("(;SZ[19]AB[aa])")
    window = open_window()
    for name in ("Puzzles", "kind", "tsumego"):
        window.click(name)
    window.settle()
    assert "Problem 2 · Solved: 1 of 2" in window.text
    assert "broken.sgf" in window.text.replace(" ", "")


def test_a_blunder_of_a_reviewed_game_comes_back_and_shows_on_the_profile(window):
    window.app.launcher.start_at(new_game("tictactoe", "a1 b2 b1"), "level:4", "human")
    window.wait(0)
    window.play("a3")
    window.wait_until(lambda: window.controller.is_over)
    window.click("Review")
    window.settle()
    window.press(pygame.K_b)
    window.wait_until(lambda: "does not block" in window.text)
    window.app.navigator.push(routes.Profile())
    window.settle()
    window.click("Tic-tac-toe")
    assert all(text in window.text for text in ("0 – 0 – 1", "Blocking a threat", "Puzzles due 1"))
    window.click("My mistakes")
    window.settle()
    try_move(window, "a3")
    assert "what you played in the game" in window.text
    window.click("Try again")
    try_move(window, "c1")
    window.click("Next")
    assert "Nothing is due" in window.text


def test_two_people_have_their_own_rank_and_unfinished_game(open_window):
    (window := open_window()).click("othello play")
    window.play("f5")
    window.press(pygame.K_ESCAPE, pygame.K_u)
    for name in ("people", "Add a person…"):
        window.click(name)
    window.type("하나")
    window.press(pygame.K_RETURN)
    for name in ("State your rank", "Strength: More", "Done"):
        window.click(name)
    assert "6 kyu · " in window.text
    window = open_window()
    assert ("하나" in window.text, window.find("Continue")) == (True, None)
    for name in ("Profile", "people", "Player 1"):
        window.click(name)
    assert "no rated game yet" in window.text
    window.press(pygame.K_ESCAPE)
    assert window.find("Continue")


def test_damaged_files_are_named_and_puzzles_still_work(open_window, tmp_path):
    for name in ("profiles.json", "puzzles.json"):
        (tmp_path / name).write_text("{")
    (window := open_window()).wait()
    assert "profiles.json" in window.text.replace(" ", "")
    window.click("Close")
    window.app.navigator.push(routes.Puzzles(game="tictactoe"))
    window.wait(0)
    solve(window)
    assert "puzzles.json" in window.text.replace(" ", "")
    assert {(tmp_path / name).read_text() for name in ("profiles.json", "puzzles.json")} == {"{"}


def test_a_criticism_waits_while_the_move_is_looked_into(coached):
    coached.play("a3")
    coached.settle()
    coached.press(pygame.K_i)
    coached.press(pygame.K_ESCAPE)
    coached.wait(5)
    assert (len(coached.position.moves), bool(coached.find("Take it back"))) == (4, True)


def test_the_coach_is_back_after_a_restart(coached, open_window):
    coached.play("c1")
    coached.settle()
    (window := open_window()).click("Continue")
    assert window.screen.coaching is not None


def test_the_coach_stops_a_pass_that_ends_the_game_too_soon(window):
    window.app.settings.change(coach=True, motion=False)
    start = new_game("go:size=5,komi=0.5", "C1 D1 C2 D2 C3 D3 C4 D4 pass D5 A1 pass")
    window.app.launcher.start_at(start, "human", "level:4")
    window.settle()
    window.click("Pass")
    window.settle()
    window.click("Take it back")
    assert (len(window.position.moves), window.controller.awaits_human) == (12, True)


def test_a_game_that_another_person_goes_on_with_becomes_theirs(tmp_path):
    first, later = (record_of(new_game("othello", m), GameInfo()) for m in ("f5", "f5 d6"))
    with Library(tmp_path) as library:
        library.save(later, library.save(first, None, profile=1), profile=2)
        assert [library.unfinished(each).text for each in (1, 2)] == [first.text, later.text]
