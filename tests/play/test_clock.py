"""Time controls, the time manager, and clocks in a game between machines."""

import time

import pytest

from plyground import Limits, SearchResult, Side, SpecError, StopFlag, new_game, new_player
from plyground.play.clock import format_clock, parse_clock, running
from plyground.play.game_loop import play_game
from plyground.play.session import Session
from plyground.players.engines import _time_settings
from plyground.search.limits import allot_time
from plyground.system.tasks import BackgroundTasks


@pytest.mark.parametrize("text", ["5m", "90s", "5m+3s", "2s+0.02s", "10m/5x30s", "0m/1x10s"])
def test_a_time_control_is_written_as_it_is_read(text):
    assert format_clock(parse_clock(text)) == text


@pytest.mark.parametrize("text", ["5", "0s", "0m+1s", "5m/0x30s", "5m/3x0s", "-1m", "999h", "5m+"])
def test_a_wrong_time_control_is_refused(text):
    with pytest.raises(SpecError, match="clock"):
        parse_clock(text)


@pytest.mark.parametrize(
    ("text", "moves", "longest"),
    [
        ("1m", [10, 20], 30),
        ("1m+5s", [10, 20], 40),
        ("1m/3x10s", [50], 40),
        ("1m/3x10s", [65], 30),
        ("1m/3x10s", [75, 9, 9], 20),
        ("1m/3x10s", [65, 25], 10),
        ("0s/2x10s", [9, 11], 10),
    ],
)
def test_the_flag_falls_when_the_rules_say(text, moves, longest):
    clock = parse_clock(text)
    for seconds in moves:
        clock = clock.after_move(seconds)
    assert clock.until_flag == longest
    assert running(clock, longest).seconds == 0 < running(clock, longest - 0.1).seconds


@pytest.mark.parametrize("text", ["2s+0.02s", "10s", "1m+5s", "5s/1x2s"])
def test_a_search_that_always_takes_its_longest_keeps_its_flag_up(text):
    clock, position = parse_clock(text), new_game("go")
    for _ in range(100):
        spent = allot_time(Limits(clock=clock), position, may_stretch=True).time + 0.005
        assert spent < clock.until_flag
        clock = clock.after_move(spent)


def test_only_a_search_is_given_more_than_its_share_for_a_hard_move():
    limits, position = Limits(clock=parse_clock("5m")), new_game("othello")
    own, level = (new_player(each).limits_for(position, limits) for each in ("mcts", "level:5"))
    assert own.time * own.usual_share == pytest.approx(level.time)
    assert own.time > 2 * level.time


def test_a_late_move_loses_on_time():
    class Slow:
        def think(self, position, **_options):
            time.sleep(0.02)
            return SearchResult(position.legal_moves()[0], 0, 0, 0)

    players = dict.fromkeys(Side, Slow())
    assert play_game(new_game("go"), players, StopFlag(), clock=parse_clock("0.01s")).text == "W+T"


def test_an_engine_is_offered_the_exact_control_before_a_plain_one():
    assert [*_time_settings(parse_clock("10m/5x30s"))] == [
        "kgs-time_settings byoyomi 600 30 5",
        "time_settings 600 30 1",
    ]


def test_a_search_that_has_pondered_the_right_move_answers_without_searching():
    tasks = BackgroundTasks()
    controller = Session(new_game("othello"), "alphabeta:depth=3", "human", tasks).controller
    controller.may_ponder, controller.move_delay = True, 0
    for _ in range(5):
        controller.update(0)
        tasks.join(10)
    assert (controller.awaits_human, controller.is_hinting) == (True, False)
    controller.play(controller.tree.node.analysis.candidates[0].line[0])
    controller.update(0)
    assert (tasks.busy, controller.progress.depth) == (False, 3)
