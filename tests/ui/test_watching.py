"""Two machines at the table."""

import pygame
import pytest

from plyground.games import GAMES, new_game
from plyground.play.matches.match import play_series
from plyground.play.matches.series import Series

QUICK = "alphabeta:depth=1,plain=true"


@pytest.mark.parametrize("game", GAMES)
def test_one_click_starts_two_machines(window, game):
    window.click(f"{game} watch")
    window.wait_until(lambda: window.position.moves)
    assert not window.controller.humans


def test_pause_holds_the_game_and_step_makes_one_move(start_game):
    window = start_game("othello", QUICK, QUICK)
    window.click("Pause")
    window.wait_until(lambda: not window.app.worker.busy)
    window.wait(60)
    assert not window.position.moves
    window.click("Step")
    window.wait_until(lambda: window.position.moves)
    window.wait(60)
    window.wait(60)
    assert len(window.position.moves) == 1
    window.press(pygame.K_SPACE)
    window.wait_until(lambda: len(window.position.moves) > 2)


def test_the_speed_sets_the_time_between_moves(start_game):
    window = start_game("othello", QUICK, QUICK)
    window.click("Speed: Less")
    window.wait_until(lambda: len(window.position.moves) == 1)
    began = window.now
    window.wait_until(lambda: len(window.position.moves) == 4)
    assert 6 <= window.now - began <= 8


def test_each_side_shows_its_search(start_game):
    window = start_game("othello", "alphabeta:depth=3", "mcts:sims=200")
    window.wait_until(lambda: len(window.position.moves) == 2)
    for words in ("depth 3", "200 simulations", "positions / s", "Black's chances"):
        assert words in window.text


def test_a_series_alternates_sides_varies_its_games_and_keeps_the_score(start_game):
    window = start_game("othello:size=6", "alphabeta:depth=3,plain=true", QUICK, games=4)
    games, firsts, points = set(), [], 0
    for number in range(1, 5):
        window.wait_until(lambda n=number: len(window.app.sessions.current.series.results) == n)
        assert f"game {number} of 4" in window.text
        games.add(tuple(window.position.moves))
        firsts.append(window.controller.lineup.specs["first"].values["depth"])
        winner = window.position.outcome().winner
        points += winner is not None and window.controller.lineup.specs[winner].values["depth"] == 3
    assert len(games) == 4
    assert firsts == [3, 1, 3, 1]
    assert f"3 moves ahead {points} – " in window.text
    assert window.find("Rematch")


def test_taking_over_seats_a_person(start_game):
    window = start_game("othello", "mcts:time=600", QUICK, games=4)
    window.click("Take over")
    opening = len(window.position.moves)
    window.click_cell(window.position.legal_moves()[0])
    window.wait_until(lambda: len(window.position.moves) == opening + 2)
    assert "Your turn" in window.text
    window.click("Hand back")
    assert window.controller.lineup.specs["first"].name == "mcts"
    assert "game 1 of 4" in window.text


def test_a_series_goes_on_after_a_game_taken_over_and_counts_its_last_result(start_game):
    window = start_game("tictactoe", QUICK, QUICK, games=2)
    window.click("Take over")
    series = window.app.sessions.current.series

    def finish():
        while not window.controller.is_over:
            window.click_cell(window.position.legal_moves()[0])
            window.wait_until(lambda: window.controller.awaits_human or window.controller.is_over)
        window.wait(60)

    finish()
    assert len(series.results) == 1
    window.click("Undo")
    finish()
    assert series.score.games == 1
    window.click("Next game")
    window.wait_until(lambda: window.app.sessions.current.is_over)
    assert series.score.games == 2
    assert "series" in window.text


def test_pausing_stops_the_search_and_a_step_can_be_hurried(start_game):
    window = start_game("othello", "mcts:time=600", QUICK)
    window.click("Pause")
    assert not window.app.worker.busy
    window.click("Step")
    window.click("Move now")
    window.wait_until(lambda: window.position.moves)


def test_a_seeded_series_has_the_results_of_match(start_game):
    window = start_game("othello:size=4", "random", "mcts:sims=3", games=8)
    window.wait_until(lambda: window.app.sessions.current.is_over)
    series = Series(new_game("othello:size=4"), 8, seed=1)
    play_series(series, "random", "mcts:sims=3")
    assert window.app.sessions.current.series.results == series.results
