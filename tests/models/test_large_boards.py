"""What the network for any board must know on 13x13 and 19x19."""

import pytest

from plyground import new_game, new_player
from plyground.models.choice import shipped
from plyground.models.loading import network_evaluator
from plyground.play.analysis.estimates import estimate

LOST_LADDER = "Q16 D17 R4 C14 M13 N13 N14 H17 O12 P3 O13 N12 N11 M12 L12 M11 M10 L11 K11"


def lines_from_the_edges(position, move):
    places = divmod(move, position.cols)
    return [min(each + 1, position.cols - each) for each in places]


@pytest.mark.parametrize("size", [13, 19])
@pytest.mark.parametrize("player", ["level:1", "level:4", "level:7", "mcts:sims=30"])
def test_every_strength_opens_in_the_corners(size, player):
    lines = []
    for seed in range(4):
        position, machine = new_game(f"go:size={size}"), new_player(player, seed)
        for _ in range(4):
            position.play(move := machine.think(position).move)
            lines.append(lines_from_the_edges(position, move))
    assert all(min(each) >= 2 for each in lines)
    assert sum(max(each) <= 5 for each in lines) >= 12


@pytest.mark.parametrize("player", ["level:9", "level:10"])
def test_a_lost_ladder_is_not_run(player):
    position = new_game("go:size=19", LOST_LADDER)
    assert position.format_move(new_player(player, seed=1).think(position).move) != "L10"


def test_each_handicap_stone_adds_to_blacks_lead():
    games = [new_game(f"go:size=19,handicap={stones},komi=0.5") for stones in (0, 2, 4, 6)]
    leads = [estimate(each).lead for each in games]
    assert leads == sorted(leads)
    assert 0 < leads[0] < 14
    assert 30 < leads[2] < 60
    assert new_player("mcts:sims=30", seed=1).think(games[2]).value < -0.8


def test_white_neither_resigns_nor_passes_against_nine_stones():
    position, player = new_game("go:size=19,handicap=9,komi=0.5"), new_player("mcts:sims=8", 1)
    for _ in range(40):
        result = player.think(position)
        assert not result.resign
        assert result.move != position.pass_move
        position.play(result.move)


def test_quantization_changes_little():
    position = new_game("go:size=19", LOST_LADDER)
    exact, quantized = (
        network_evaluator(shipped("go-any"), position, quantized=each).predict(position)
        for each in (False, True)
    )
    assert quantized.lead == pytest.approx(exact.lead, abs=3)
    assert quantized.ownership == pytest.approx(exact.ownership, abs=0.15)
