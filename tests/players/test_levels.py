import itertools
import math
import random

import pytest

from plyground import SpecError, StopFlag, new_game, new_player, search
from plyground.games import GAMES, level_set_of
from plyground.games.levels import MAX_LEVELS
from plyground.games.rng import Rng
from plyground.models.choice import ModelChoice
from plyground.play.matches.match import play_series
from plyground.play.matches.series import Series
from plyground.players import parse_player
from plyground.search import Limits

BOARDS = (*GAMES, "go:size=7", "othello:size=4", "isolation:rows=2,cols=3", "tictactoe:rows=7,k=4")
GOMOKU = "tictactoe:rows=15,cols=15,k=5"


@pytest.mark.parametrize("text", ["level", "level:0", "level:11", "level:2.5", "level:depth=3"])
def test_a_bad_level_names_the_good_ones(text):
    with pytest.raises(SpecError, match="from 1 to 10"):
        new_player(text)


def test_a_level_is_written_without_a_key():
    assert str(parse_player(" Level: 07 ")) == "level:7"


@pytest.mark.parametrize("game", BOARDS)
def test_every_level_repeats_its_legal_move_and_leaves_the_position_alone(game):
    position, chance = new_game(game), random.Random(1)
    for _ in range(2):
        position.play(chance.choice(position.legal_moves()))
    moves = position.moves
    for level in range(1, MAX_LEVELS + 1):
        one, other = (new_player(f"level:{level}", seed=5).think(position) for _ in range(2))
        assert (one.move, one.nodes) == (other.move, other.nodes)
        assert one.move in position.legal_moves()
        assert one.move == one.candidates[0].move
        assert position.moves == moves


@pytest.mark.parametrize("game", [*GAMES, GOMOKU])
def test_a_stopped_level_still_has_a_move(game):
    stop = StopFlag()
    stop.set()
    for level in range(1, MAX_LEVELS + 1):
        position = new_game(game)
        assert new_player(f"level:{level}").think(position, stop=stop).move < position.pass_move + 1


def score(game, a, b, games):
    series = Series(new_game(game), games, seed=1)
    play_series(series, a, b, workers=2)
    return sum(series.results) / games


@pytest.mark.parametrize(
    ("game", "numbers"),
    [
        ("othello", (1, 3, 5)),
        ("isolation", (1, 4, 7)),
        ("tictactoe", (1, 3)),
        (GOMOKU, (1, 2, 4)),
        ("go:size=7", (1, 3)),
    ],
)
def test_a_level_scores_against_a_lower_one_about_as_their_ratings_say(game, numbers):
    level_set = level_set_of(new_game(game))
    for low, high in itertools.pairwise(numbers):
        gap = level_set.level(high).rating - level_set.level(low).rating
        found = score(game, f"level:{high}", f"level:{low}", 30)
        assert found > 0.6
        assert math.isclose(found, 1 / (1 + 10 ** (-gap / 400)), abs_tol=0.2)


def test_the_weakest_level_misses_threats_but_never_its_own_win():
    def moves(game, played, level=1):
        position = new_game(game, played)
        thoughts = (new_player(f"level:{level}", seed).think(position) for seed in range(40))
        return {position.format_move(thought.move) for thought in thoughts}

    assert moves("tictactoe", "a1 a2 b1 b2") == {"c1"}
    assert moves("tictactoe", "a1 b2 b1") > {"c1"}
    assert moves("tictactoe", "a1 b2 b1", MAX_LEVELS) == {"c1"}
    assert {move[0] for move in moves(GOMOKU, "h8")} <= set("fghij")


def test_the_top_level_of_tictactoe_never_loses():
    def never_loses(position, player):
        if position.to_move is None:
            return True
        position.play(player.think(position).move)
        for reply in position.legal_moves():
            after = position.copy()
            after.play(reply)
            if after.winning_cells() or not never_loses(after, player):
                return False
        return True

    player = new_player("level:10", seed=1)
    assert all(never_loses(new_game("tictactoe", m), player) for m in ("", "a1", "b1", "b2"))


def test_gos_levels_play_on_either_side_of_a_rank_between_their_labels():
    ranks = [level.rank for level in level_set_of(new_game("go")).levels]
    club = next(number for number, rank in enumerate(ranks, 1) if rank in ("4k", "5k"))
    assert int(ranks[0].removesuffix("k")) >= 25
    assert score("go", "level:1", "mcts:rank=15k", 6) < 0.25
    assert score("go", f"level:{club}", "mcts:rank=15k", 6) > 0.75


def test_go_has_levels_where_the_network_does_not_load(monkeypatch):
    monkeypatch.setattr(ModelChoice, "network", lambda self, position: None)
    for position in map(new_game, ("go", "go:size=19")):
        playouts = new_player("mcts:sims=45,model=none", seed=1).think(position)
        assert new_player("level:4", seed=1).think(position).candidates == playouts.candidates


def test_a_node_limit_gives_the_last_depth_that_fits():
    position = new_game("othello", "f5 d6 c3")
    limited = search.pvs(position, Limits(nodes=20_000), rng=Rng(1))
    assert 20_000 <= limited.nodes < 20_600
    assert search.pvs(position, Limits(depth=limited.depth), rng=Rng(1)).value == limited.value
    assert search.pvs(position, Limits(depth=limited.depth + 2), rng=Rng(1)).nodes > 20_000


@pytest.mark.parametrize("level", [2, 8])
def test_in_a_match_adaptive_follows_the_other_player(level):
    series = Series(new_game("othello"), 60, seed=1)
    play_series(series, f"level:{level}", "adaptive", workers=2)
    assert math.isclose(sum(series.results[10:]) / 50, 0.5, abs_tol=0.15)
