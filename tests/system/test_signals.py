"""Real signals to real processes: nothing is left running, and nothing half written."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from plyground.play.session_manager import SessionManager
from plyground.system.paths import user_folder
from plyground.system.tasks import BackgroundTasks
from tests.peers import faulty, wait_until

psutil = pytest.importorskip("psutil")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")

HUNG_BOT = """
import itertools, pathlib
def choose_move(position):
    with pathlib.Path(__file__).with_name("log").open("a") as log:
        log.write("genmove")
    sum(itertools.repeat(0))  # It never lets go of the GIL.
"""


@contextmanager
def running(*arguments, ignoring=None, program=("-m", "plyground")):
    def reset_signals():
        for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(each, signal.SIG_IGN if each == ignoring else signal.SIG_DFL)

    with subprocess.Popen(
        [sys.executable, *program, *map(str, arguments)],
        **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        env=os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
        preexec_fn=reset_signals,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def end(process, name, send=os.kill):
    """Sends the signal twice, checks that all ends cleanly, and returns standard error."""
    number, children = signal.Signals[name], psutil.Process(process.pid).children(recursive=True)
    try:
        send(process.pid, number)
        send(process.pid, number)
        assert process.wait(60) == 128 + number
        wait_until(lambda: not any(map(is_alive, children)), 10)
    finally:
        for child in filter(is_alive, children):
            child.kill()
    errors = process.stderr.read().decode()
    assert "Traceback" not in errors
    assert "Warning" not in errors
    return errors


def wait_for(log, word, times=1):
    wait_until(lambda: log.exists() and log.read_text().count(word) >= times)


@pytest.mark.parametrize(
    ("line", "hung", "name", "send"),
    [
        ("analyze go --player BOT", 1, "SIGTERM", os.kill),
        ("match go BOT ENGINE --games 4 --workers 2", 2, "SIGHUP", os.kill),
        ("tournament go ENGINE BOT --workers 2", 2, "SIGTERM", os.killpg),
        ("selfplay go --player ENGINE --games 9 --workers 2", 2, "SIGINT", os.killpg),
        ("selfplay go --player BOT --games 9 --workers 2", 2, "SIGHUP", os.killpg),
        ("selfplay go --player ENGINE --games 9 --workers 2", 2, "SIGTERM", os.kill),
    ],
)
def test_a_signal_leaves_no_hung_engine_or_bot(line, hung, name, send, tmp_path):
    (tmp_path / "bot.py").write_text(HUNG_BOT)
    players = {"ENGINE": faulty("hang", tmp_path / "log"), "BOT": f"bot:{tmp_path / 'bot.py'}"}
    with running(*(players.get(word, word) for word in line.split())) as process:
        wait_for(tmp_path / "log", "genmove", hung)
        end(process, name, send)


def test_a_signal_ends_our_engine_in_a_search():
    with running("gtp", "go", "--player", "minimax:depth=30") as process:
        process.stdin.write(b"name\ngenmove b\n")
        process.stdin.flush()
        process.stdout.readline()
        watched = psutil.Process(process.pid)
        before = watched.cpu_times().user
        wait_until(lambda: watched.cpu_times().user > before + 0.1)
        end(process, "SIGTERM")


def test_ctrl_c_cancels_a_start_that_is_shown(tmp_path):
    with running(
        "match", "go", faulty("tune", tmp_path / "log"), "random", "--games", 1
    ) as process:
        assert process.stderr.readline().endswith(b"Ctrl-C cancels): tuning 2/55\n")
        end(process, "SIGINT")


def test_under_nohup_it_goes_on(tmp_path):
    arguments = "analyze", "go", "--player", faulty("tune", tmp_path / "log")
    with running(*arguments, ignoring=signal.SIGHUP) as process:
        wait_for(tmp_path / "log", "started")
        process.send_signal(signal.SIGHUP)
        (tmp_path / "tuned").touch()
        assert process.wait(60) == 0


SLOW_EXPORT = """
import sys, time
from plyground.__main__ import main
from plyground.records.library.store import Library
Library.texts = lambda *_: iter(lambda: time.sleep(60), "never")
sys.exit(main())
"""


def test_a_signal_leaves_no_part_of_an_export(tmp_path):
    (folder := tmp_path / "out").mkdir()
    (out := folder / "games.sgf").write_text("old")
    with running("library", "export", out, program=("-c", SLOW_EXPORT)) as process:
        wait_until(lambda: list(folder.glob(".*.part")))
        end(process, "SIGTERM")
    assert (list(folder.iterdir()), out.read_text()) == ([out], "old")


MOVE_SAVED_AT_CLOSE = """
import sys
from plyground.__main__ import main
from plyground.ui.app import App
def play_and_run(app, run=App.run):
    app.step()
    app.launcher.update = lambda: False  # This is what saves after each move.
    app.sessions.current.controller.play(40)
    run(app)
App.run = play_and_run
sys.exit(main())
"""


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_closes_the_window_with_its_game_saved(name, tmp_path):
    engine = faulty("hang", tmp_path / "log")
    arguments = "play", "go", "--first", "human", "--second", engine
    with running(*arguments, program=("-c", MOVE_SAVED_AT_CLOSE)) as process:
        wait_for(tmp_path / "log", "genmove")
        end(process, name)
    saved = SessionManager(user_folder(), BackgroundTasks()).current
    assert saved.controller.position.moves == [40]
