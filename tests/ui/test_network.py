"""The Go network in the window: ranks in the set-up, and the estimate of territory."""

import pygame
import pytest

from plyground import Limits, new_game, new_player
from plyground.games import level_set_of
from plyground.models import loading
from plyground.models.choice import ModelChoice
from plyground.system.paths import ASSETS
from plyground.ui import routes
from plyground.ui.components.player_form import nearest_valid_player
from plyground.ui.services.settings import Setup

WALLS = "E9 F9 E8 F8 E7 F7 E6 F6 E5 F5 E4 F4 E3 F3 E2 F2 E1 F1 C7 H7 C3 H3"


@pytest.mark.parametrize("game", ["go:komi=30", "go:size=11,komi=90"])
@pytest.mark.parametrize("source", ["The network", "random games"])
def test_the_estimate_comes_on_request_and_goes(start_game, game, source, monkeypatch):
    if source == "random games":
        monkeypatch.setattr(ModelChoice, "network", lambda self, position: None)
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


def test_a_rank_is_chosen_and_stays_on_another_board(window):
    window.app.navigator.push(routes.Setup("go"))
    window.wait()
    window.click("Algorithms…")
    window.click("second kind mcts")
    assert "Its best" in window.text
    window.click("second rank")
    assert window.app.settings.setup_of("go").playing[1].startswith("mcts:rank=")
    assert "kyu" in window.text
    assert "Time per move" not in window.text
    ranked = window.app.settings.setup_of("go").playing[1]
    window.click("size")
    assert window.app.settings.setup_of("go").game != "go"
    assert window.app.settings.setup_of("go").playing[1] == ranked
    assert "Plays like" in window.text


def test_an_opponent_with_a_9x9_network_is_not_used_on_another_board(window):
    usual = f"mcts:model={ASSETS / 'models' / 'go-ranks.plym'}"
    window.app.settings.set_setup("go", Setup("go", ("human", usual), ("mcts", "mcts")))
    for game, opponent in (("go", usual), ("go:size=13", "level:3")):
        window.app.launcher.start_at(new_game(game), None, None)
        assert opponent in map(str, window.controller.lineup.specs.values())


@pytest.mark.parametrize("player", ["level:3", "level:10", "adaptive", "mcts:rank=5k"])
@pytest.mark.parametrize("is_set_up", [True, False])
def test_the_networks_are_loaded_before_the_first_move(window, player, is_set_up):
    loading._network.cache_clear()
    window.app.settings.set_setup("go", Setup("go:size=6", ("human", player), ("mcts", "mcts")))
    if is_set_up:
        window.app.navigator.push(routes.Setup("go"))
    else:
        window.app.launcher.start("go", watching=False)
    window.wait_until(lambda: loading._network.cache_info().currsize == 2)
    new_player(player).think(new_game("go:size=6"), limits=Limits(nodes=2))
    assert loading._network.cache_info().currsize == 2


def test_a_rank_that_a_board_lacks_becomes_its_strongest():
    start = new_game("go:size=19")
    best = level_set_of(start).levels[-1].rank
    assert nearest_valid_player("mcts:rank=6d", start) == f"mcts:rank={best}" != "mcts:rank=6d"
    assert nearest_valid_player("mcts:rank=6d", new_game("go")) == "mcts:rank=6d"
    assert nearest_valid_player("mcts:rank=6d", new_game("othello")) == "mcts"
