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

ENDLESS = {
    "minimax": partial(search.minimax, depth=60),
    "minimax, deepening": search.minimax,
    "plain alpha-beta": partial(search.plain_alphabeta, depth=60),
    "alpha-beta": partial(search.alphabeta, rng=Rng(1)),
    "plain MCTS": partial(search.plain_mcts, rng=Rng(1)),
    "MCTS": partial(search.mcts, rng=Rng(1)),
    "alpha-beta on threads": partial(search.alphabeta, rng=Rng(1), threads=2),
    "MCTS on threads": partial(search.mcts, rng=Rng(1), threads=2),
}
each_search = pytest.mark.parametrize("think", ENDLESS.values(), ids=ENDLESS)
PATIENCE = 60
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
            assert running.wait(PATIENCE)
            assert position.moves == []
            position.play(0)
        finally:
            stop.set()
        assert answer.result(PATIENCE).move in legal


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
        ("plain MCTS", "tictactoe:rows=15,cols=15,k=3", {"sims": 10_000}),
        ("MCTS", "isolation:rows=10,cols=10", {"sims": 200_000}),
    ],
)
def test_memory_is_given_back(name, spec, limit):
    process = pytest.importorskip("psutil").Process()
    before = process.memory_info().rss
    ENDLESS[name](new_game(spec), **limit)
    if "LD_PRELOAD" in os.environ:
        pytest.skip("a sanitizer holds on to freed memory")
    deadline = time.monotonic() + PATIENCE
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
        (search.minimax, "depth"),
        (ENDLESS["alpha-beta"], "depth"),
        (ENDLESS["plain MCTS"], "sims"),
        (ENDLESS["MCTS"], "c"),
        (ENDLESS["MCTS"], "threads"),
        (ENDLESS["alpha-beta"], "threads"),
        (ENDLESS["MCTS"], "memory"),
    ],
)
def test_bad_limits_are_refused(think, key, bad):
    with pytest.raises((TypeError, PlygroundError)):
        think(new_game("go"), **{key: bad})


@pytest.mark.parametrize("think", [search.alphabeta, search.plain_mcts, search.mcts])
def test_a_missing_stream_of_random_numbers_is_refused(think):
    with pytest.raises(TypeError):
        think(new_game("go"), None)


def test_perft_at_its_edges():
    assert search.perft(new_game("go", "pass pass"), 0) == 1
    assert search.perft(new_game("go", "pass pass"), 1) == 0
    assert search.perft(new_game("tictactoe"), 255) == 0
    with pytest.raises(PlygroundError, match="depth must be from 0 to 255"):
        search.perft(new_game("tictactoe"), 256)
