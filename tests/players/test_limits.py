"""Limits that are given to `think`, and the time manager."""

import pytest

from plyground import Limits, PlygroundError, new_game, new_player
from plyground.search.limits import Clock, allot_time

MIDDLE = "f5 d6 c3 d3 c4 f4 f6 g5"
NO_TIME = Limits(clock=Clock(0.001))


def think(spec, limits, game="othello", moves=MIDDLE):
    return new_player(spec, seed=1).think(new_game(game, moves), limits=limits)


@pytest.mark.parametrize(
    ("spec", "limits", "same"),
    [
        ("minimax", Limits(depth=3), "minimax:depth=3"),
        ("alphabeta:depth=2", Limits(depth=5), "alphabeta:depth=5"),
        ("alphabeta:depth=4,plain=true", Limits(), "alphabeta:depth=4,plain=true"),
        ("mcts:sims=10", Limits(nodes=300), "mcts:sims=300"),
        ("mcts:sims=300,plain=true", Limits(depth=1), "mcts:sims=300,plain=true"),
    ],
)
def test_a_limit_does_what_the_same_key_of_the_spec_does(spec, limits, same):
    assert think(spec, limits).candidates == think(same, None).candidates


def test_a_limit_lasts_for_one_call():
    player, position = new_player("alphabeta:depth=3"), new_game("othello", MIDDLE)
    depths = [player.think(position, limits=each).depth for each in (Limits(depth=5), None)]
    assert depths == [5, 3]


@pytest.mark.parametrize("spec", ["minimax", "alphabeta", "alphabeta:plain=true"])
def test_a_search_by_depth_takes_a_limit_on_nodes(spec):
    assert 5000 <= think(spec, Limits(nodes=5000)).nodes < 5600


@pytest.mark.parametrize(
    ("spec", "game", "moves"),
    [
        ("level:10", "othello", MIDDLE),
        ("level:10", "go", "E5"),
        ("level:10", "go:size=19", "Q16"),
        ("level:10", "tictactoe:rows=15,cols=15,k=5", "h8 h9 g7"),
    ],
)
def test_a_clock_cuts_a_level_short_and_a_long_one_changes_nothing(spec, game, moves):
    whole, hurried, unhurried = (
        think(spec, limits, game, moves) for limits in (None, NO_TIME, Limits(clock=Clock(1e6)))
    )
    assert hurried.nodes < whole.nodes
    assert (unhurried.move, unhurried.nodes) == (whole.move, whole.nodes)


@pytest.mark.parametrize("spec", ["level:9", "adaptive", "mcts:rank=6d"])
def test_limits_cannot_make_a_level_or_a_rank_stronger(spec):
    own, more, less = (
        think(spec, each, "go", "E5").nodes for each in (None, Limits(nodes=10**6), Limits(nodes=1))
    )
    assert less == 1 <= own == more


@pytest.mark.parametrize("bad", [{"depth": 0}, {"nodes": -1}, {"time": 0}, {"time": float("nan")}])
def test_an_empty_limit_is_refused(bad):
    with pytest.raises(PlygroundError, match="must be"):
        Limits(**bad)


def test_limits_and_a_clock_of_another_type_are_refused():
    with pytest.raises(TypeError, match="must be Limits, not int"):
        think("random", 3)
    with pytest.raises(TypeError, match="must be a Clock, not int"):
        Limits(clock=3)


def test_a_level_with_noise_starts_no_deep_search_once_its_time_is_up():
    game, moves = "isolation:rows=10,cols=10", "c3 g7"
    result = think("level:7", Limits(time=1e-9), game, moves)
    assert result.depth == 1
    assert result.nodes <= 3 * len(new_game(game, moves).legal_moves()) + 1


def test_a_time_limit_caps_the_share_of_the_clock():
    position, clock = new_game("go"), Clock(400)
    assert allot_time(Limits(clock=clock), position).time == pytest.approx(400 / 40 - 0.1)
    assert allot_time(Limits(3, 4, 2, clock), position) == Limits(3, 4, 2)


@pytest.mark.parametrize("clock", [Clock(60), Clock(10, 30, 5), Clock(0, 1, 1)])
def test_a_side_that_takes_all_that_it_is_allotted_never_runs_out(clock):
    main, left, due = clock.seconds, clock.period, clock.period_stones
    position, player = new_game("go"), new_player("random", seed=1)
    for _ in range(80):
        seconds = allot_time(Limits(clock=clock), position).time
        clock = clock.after_move(seconds)
        for _ in range(2):
            if position.to_move:
                position.play(player.think(position).move)
        main -= seconds
        if main < 0:
            main, left, due = 0, left + main, due - 1
            assert left >= 0 <= due
            if due == 0:
                left, due = clock.period, clock.period_stones


@pytest.mark.parametrize(
    ("main", "spent", "left"),
    [(20, 15, (5, 0, 3)), (20, 45, (30, 1, 3)), (20, 55, (30, 1, 2)), (0, 65, (30, 1, 1))],
)
def test_a_japanese_period_is_used_up_only_by_overrunning_it(main, spent, left):
    clock = Clock(main, 30, 1, periods=3).after_move(spent)
    assert (clock.seconds, clock.stones, clock.periods) == left


def test_a_move_takes_most_of_a_japanese_period_and_less_of_the_last():
    clocks = Clock(0, 30, 1, 0, 5), Clock(30, 30, 1, 1, 5), Clock(30, 30, 1, 1, 1)
    times = [allot_time(Limits(clock=clock), new_game("go")).time for clock in clocks]
    assert times == pytest.approx([29.9, 29.9, 29])
