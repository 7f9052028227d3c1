"""Stopping, reporting, interrupting and misusing a search."""

import itertools
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from plyground import PlygroundError, StopFlag, new_game, search
from plyground.games.rng import Rng
from plyground.search import Limits
from plyground.search.evaluators import FunctionEvaluator


def limited(run, **own):
    """The search as a function that takes each of its limits as a keyword."""

    def think(position, **given):
        given = own | given
        limits = {key: given.pop(key) for key in ("depth", "nodes", "time") if key in given}
        return run(position, given.pop("limits", None) or Limits(**limits), **given)

    return think


ENDLESS = {
    "minimax": limited(search.minimax, depth=60),
    "minimax, deepening": limited(search.minimax),
    "plain alpha-beta": limited(search.plain_alphabeta, depth=60),
    "alpha-beta": limited(search.pvs, rng=Rng(1)),
    "plain MCTS": limited(search.uct, rng=Rng(1)),
    "MCTS": limited(search.rave, rng=Rng(1)),
    "alpha-beta on threads": limited(search.pvs, rng=Rng(1), threads=2),
    "MCTS on threads": limited(search.rave, rng=Rng(1), threads=2),
}
ONE_THREAD = {name: think for name, think in ENDLESS.items() if "threads" not in name} | {
    "PUCT": limited(search.puct, rng=Rng(1)),
    "solver": limited(search.solve, time=3600),
}
each_search = pytest.mark.parametrize("think", ENDLESS.values(), ids=ENDLESS)
TIMEOUT = 60
"""Seconds after which a search that should have ended counts as hung."""


def raised_flag() -> StopFlag:
    stop = StopFlag()
    assert not stop.is_set()
    stop.set()
    assert stop.is_set()
    return stop


@each_search
@pytest.mark.parametrize("spec", ["go:size=19", "othello"])
def test_a_flag_set_beforehand_still_gets_a_move(think, spec):
    position = new_game(spec)
    result = think(position, stop=raised_flag())
    assert result.move in position.legal_moves()
    assert result.nodes < 2000


@pytest.mark.parametrize("think", ONE_THREAD.values(), ids=ONE_THREAD)
def test_a_search_ends_within_a_few_nodes_of_its_flag(think):
    """A report comes from inside the search, so the nodes after it do not depend on a clock."""
    stop, seen = StopFlag(), []

    def listen(report):
        seen.append(report.nodes)
        stop.set()

    result = think(new_game("go"), stop=stop, progress=listen)
    assert len(seen) == 1
    assert seen[0] <= result.nodes <= seen[0] + 512 + 81


@pytest.mark.parametrize("name", ["minimax, deepening", "alpha-beta", "plain MCTS", "MCTS", "PUCT"])
def test_a_search_with_a_slow_evaluator_ends_at_the_next_node(name):
    stop, calls = StopFlag(), []

    def evaluate(position):
        calls.append(position.key)
        if len(calls) == 300:
            stop.set()
        return 0

    start = new_game("othello")
    ONE_THREAD[name](start, stop=stop, evaluator=FunctionEvaluator(start, evaluate))
    assert 300 <= len(calls) <= 300 + 60  # PUCT finishes its batch, with the priors of each leaf.


@pytest.mark.parametrize("name", [name for name in ENDLESS if name != "plain MCTS"])
def test_a_stopped_search_does_not_miss_a_win_in_one(name):
    position = new_game("tictactoe:rows=9,cols=9,k=4", "f9 a1 g9 c1 h9 e9")
    assert position.format_move(ENDLESS[name](position, stop=raised_flag()).move) == "i9"


@each_search
def test_another_thread_can_use_the_position_and_stop_the_search(think):
    position, stop, running = new_game("go"), StopFlag(), threading.Event()
    legal = position.legal_moves()
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(think, position, stop=stop, progress=lambda _: running.set())
        try:
            assert running.wait(TIMEOUT)
            assert position.moves == []
            position.play(0)
        finally:
            stop.set()
        assert answer.result(TIMEOUT).move in legal


@each_search
def test_progress_is_an_answer_at_most_ten_times_a_second(think):
    position, stop, reports = new_game("othello"), StopFlag(), []

    def listen(report):
        reports.append(report)
        if len(reports) == 2:
            stop.set()

    result = think(position, stop=stop, progress=listen)
    assert all(report.move in position.legal_moves() for report in reports)
    assert reports[0].nodes < reports[1].nodes <= result.nodes
    times = [0, *(report.seconds for report in reports)]
    assert all(later - sooner >= 0.1 for sooner, later in itertools.pairwise(times))


@each_search
def test_a_time_limit_ends_it(think):
    assert think(new_game("go"), time=0.02).seconds >= 0.02


@each_search
def test_an_exception_in_progress_ends_it_and_reaches_the_caller(think):
    with pytest.raises(ZeroDivisionError):
        think(new_game("go"), progress=lambda report: 1 / 0)


@pytest.mark.parametrize(
    "think", [*ENDLESS.values(), partial(search.perft, depth=60)], ids=[*ENDLESS, "perft"]
)
def test_ctrl_c_ends_it(think):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.03, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012
            timer.start()
            think(new_game("go"))
    finally:
        timer.join()
        signal.signal(signal.SIGINT, previous)


def test_the_deepest_search_fits_a_small_stack():
    program = """
import threading
from plyground import StopFlag, new_game, new_player
def think():
    for player in "minimax:depth=255", "alphabeta:depth=255,plain=true":
        stop = StopFlag()
        new_player(player).think(new_game("go:size=19"), stop=stop, progress=lambda _: stop.set())
    print("done")
threading.stack_size(128 * 1024)
threading.Thread(target=think).start()
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (run.returncode, run.stdout.strip()) == (0, "done")


@pytest.mark.parametrize(
    ("name", "spec", "limit"),
    [
        ("alpha-beta", "othello", {"depth": 10}),
        ("plain MCTS", "tictactoe:rows=15,cols=15,k=3", {"nodes": 10_000}),
        ("MCTS", "isolation:rows=10,cols=10", {"nodes": 200_000}),
    ],
)
def test_memory_is_given_back(name, spec, limit):
    process = pytest.importorskip("psutil").Process()
    before = process.memory_info().rss
    ENDLESS[name](new_game(spec), **limit)
    if "LD_PRELOAD" in os.environ:
        pytest.skip("a sanitizer holds on to freed memory")
    deadline = time.monotonic() + TIMEOUT
    while process.memory_info().rss - before > 4_000_000:  # A large block is freed on a thread.
        assert time.monotonic() < deadline
        time.sleep(0.01)


@each_search
def test_a_finished_game_is_refused(think):
    with pytest.raises(PlygroundError, match="the game is over"):
        think(new_game("go", "pass pass"))


@each_search
@pytest.mark.parametrize(
    "bad",
    [
        {"position": None},
        {"position": "go"},
        {"stop": threading.Event()},
        {"progress": 3},
        {"limits": 3},
        {"evaluator": len},
        {"time": 0},
        {"time": float("nan")},
        {"time": "1"},
    ],
)
def test_bad_arguments_are_refused(think, bad):
    with pytest.raises((TypeError, PlygroundError)):
        think(**{"position": new_game("go"), **bad})


@pytest.mark.parametrize("bad", [-1, 2**31, 10**30, 1.5j, "3"])
@pytest.mark.parametrize(
    ("think", "key"),
    [
        (search.perft, "depth"),
        (ENDLESS["minimax"], "depth"),
        (ENDLESS["alpha-beta"], "depth"),
        (ENDLESS["plain MCTS"], "nodes"),
        (ENDLESS["MCTS"], "c"),
        (ENDLESS["MCTS"], "threads"),
        (ENDLESS["alpha-beta"], "threads"),
        (ENDLESS["MCTS"], "memory"),
    ],
)
def test_bad_limits_are_refused(think, key, bad):
    with pytest.raises((TypeError, PlygroundError)):
        think(new_game("go"), **{key: bad})


@pytest.mark.parametrize("think", [search.pvs, search.uct, search.rave])
def test_a_missing_stream_of_random_numbers_is_refused(think):
    with pytest.raises(TypeError):
        think(new_game("go"), Limits(), rng=None)


def test_perft_at_its_edges():
    assert search.perft(new_game("go", "pass pass"), 0) == 1
    assert search.perft(new_game("go", "pass pass"), 1) == 0
    assert search.perft(new_game("tictactoe"), 255) == 0
    with pytest.raises(PlygroundError, match="depth must be from 0 to 255"):
        search.perft(new_game("tictactoe"), 256)
