"""The machine captures dead stones where they would otherwise count as alive."""

import pytest

from plyground import Cell, new_player
from plyground.games.go.scorer import SCORER
from tests.games.go_boards import FINISHED, LONE_STONE, SEKI, drawn, marked_dead
from tests.games.test_go_scoring import FALSE_EYE, NAKADE


def against_passes(position, spec):
    """Plays Black to the end of the game, while White only passes."""
    player = new_player(spec, seed=1)
    while position.to_move:
        is_black = position.to_move.sign > 0
        position.play(player.think(position).move if is_black else position.pass_move)
    return position


def white_stones(position):
    return {cell for cell, content in enumerate(position.cells()) if content == Cell.SECOND}


@pytest.mark.parametrize("spec", ["mcts:sims=30", "level:2", "alphabeta:depth=1"])
@pytest.mark.parametrize("picture", [LONE_STONE, NAKADE, FALSE_EYE], ids=["stone", "nakade", "eye"])
def test_under_tromp_taylor_rules_no_dead_stone_is_left(picture, spec):
    end = against_passes(drawn(picture, rules="tromp-taylor", white_starts=True), spec)
    assert white_stones(end).isdisjoint(marked_dead(picture))


def test_a_seki_is_not_given_up_for_a_capture():
    start = drawn(SEKI, rules="tromp-taylor", white_starts=True)
    assert against_passes(start.copy(), "mcts:sims=30").cells()[:6] == start.cells()[:6]


@pytest.mark.parametrize(("lead", "captures"), [(9.5, True), (1.5, False)])
def test_a_dispute_under_territory_rules_never_costs_the_game(lead, captures):
    level = drawn(FINISHED, rules="japanese")
    margin = SCORER.count(level, marked_dead(FINISHED)).outcome.margin
    start = drawn(FINISHED, rules="japanese", komi=margin - lead, white_starts=True)
    stone = start.parse_move("B9")
    end = against_passes(SCORER.disputed(start, frozenset({stone})), "mcts:sims=30")
    assert (stone not in white_stones(end)) == captures
    assert SCORER.count(end, marked_dead(FINISHED)).outcome.margin > 0
