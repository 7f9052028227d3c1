"""The Go network in the window: ranks in the set-up, and the estimate of territory."""

import pygame
import pytest

from plyground import new_game
from plyground.ui import routes
from plyground.ui.services.settings import Setup

WALLS = "E9 F9 E8 F8 E7 F7 E6 F6 E5 F5 E4 F4 E3 F3 E2 F2 E1 F1 C7 H7 C3 H3"


@pytest.mark.parametrize(
    ("game", "source"), [("go:komi=30", "The network"), ("go:size=11,komi=90", "random games")]
)
def test_the_estimate_comes_on_request_and_goes(start_game, game, source):
    window = start_game(game, moves=WALLS)
    assert "leads" not in window.text
    window.press(pygame.K_e)
    window.wait_until(lambda: "White leads by about" in window.text)
    assert source in window.text
    window.press(pygame.K_e)
    assert "leads" not in window.text


def test_the_estimate_follows_the_game(start_game):
    window = start_game("go:komi=0.5", moves="E5")
    window.click("Estimate")
    window.wait_until(lambda: "Black leads" in window.text)
    window.play("C3 pass G7 pass G3 pass C7")
    window.wait_until(lambda: "White leads" in window.text)


def test_other_games_have_no_estimate(start_game):
    assert "Estimate" not in start_game("othello").text


def test_a_rank_is_chosen_and_goes_with_its_board(window):
    window.app.navigator.push(routes.Setup("go"))
    window.wait()
    window.click("second kind mcts")
    assert "Its best" in window.text
    window.click("second rank")
    assert window.app.settings.setup_of("go").playing[1].startswith("mcts:rank=")
    assert "kyu" in window.text
    assert "Time per move" not in window.text
    window.click("size")
    assert window.app.settings.setup_of("go").playing[1] == "mcts"
    assert "Plays like" not in window.text


def test_a_ranked_opponent_is_not_used_on_another_board(window):
    window.app.settings.set_setup("go", Setup("go", ("human", "mcts:rank=9k"), ("mcts", "mcts")))
    for game, opponent in (("go", "mcts:rank=9k"), ("go:size=13", "level:3")):
        window.app.launcher.start_at(new_game(game), None, None)
        assert opponent in map(str, window.controller.lineup.specs.values())
