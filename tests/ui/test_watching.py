"""Two machines at the table."""

import pygame
import pytest

from plyground.games import GAMES

QUICK = "alphabeta:depth=1,plain=true"


@pytest.mark.parametrize("game", GAMES)
def test_one_click_starts_two_machines(window, game):
    window.click(f"{game} watch")
    window.wait_until(lambda: window.position.moves)
    assert not window.table.humans


def test_pause_holds_the_game_and_step_makes_one_move(sit):
    window = sit("othello", QUICK, QUICK)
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


def test_the_speed_sets_the_time_between_moves(sit):
    window = sit("othello", QUICK, QUICK)
    window.click("Speed: Less")
    window.wait_until(lambda: len(window.position.moves) == 1)
    began = window.now
    window.wait_until(lambda: len(window.position.moves) == 4)
    assert 6 <= window.now - began <= 8


def test_each_side_shows_its_search(sit):
    window = sit("othello", "alphabeta:depth=3", "mcts:sims=200")
    window.wait_until(lambda: len(window.position.moves) == 2)
    for words in ("depth 3", "200 simulations", "positions / s", "games / s", "Black's chances"):
        assert words in window.text


def test_a_series_alternates_sides_varies_its_games_and_keeps_the_score(sit):
    window = sit("othello:size=6", "alphabeta:depth=3,plain=true", QUICK, games=4)
    games, firsts, points = set(), [], 0
    for number in range(1, 5):
        window.wait_until(lambda n=number: len(window.app.sitting.series.results) == n)
        assert f"game {number} of 4" in window.text
        games.add(tuple(window.position.moves))
        firsts.append(window.table.seats["first"].values["depth"])
        winner = window.position.outcome().winner
        points += winner is not None and window.table.seats[winner].values["depth"] == 3
    assert len(games) == 4
    assert firsts == [3, 1, 3, 1]
    assert f"Alpha-beta A {points} – " in window.text
    assert window.find("Rematch")


def test_taking_over_seats_a_person(sit):
    window = sit("othello", "mcts:time=600", QUICK, games=4)
    window.click("Take over")
    window.play("f5")
    window.wait_until(lambda: len(window.position.moves) == 2)
    assert "Your turn" in window.text
