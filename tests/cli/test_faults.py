"""Huge input, a full disk and a system that has run short, in every kind of command."""

import errno
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from plyground import PlygroundError, new_game, new_player
from plyground.__main__ import main
from plyground.errors import RecordError
from tests.peers import faulty

HUGE = {"word": "x" * 10**6, "words": "x, y/" * 200_000, "digits": "9" * 10**6}
SHORT = 500


def refuse_thread(_thread):
    raise RuntimeError("can't start new thread")


@pytest.mark.parametrize("kind", HUGE)
@pytest.mark.parametrize(
    "line",
    [
        "@",
        "--@",
        "show @",
        "show go:@",
        "show go:size=@",
        "show go @",
        "show go --@",
        "show go --moves @",
        "show othello --board @",
        "perft go --depth @",
        "analyze go --player gtp:@",
        "analyze go --player bot:@",
        "analyze go --player mcts:model=@",
        "tree tictactoe --out @.svg",
        "tournament go random level:1 --csv @",
        "read @",
        "review @",
        "score @",
        "convert @ out.sgf",
        "library @",
        "library import @",
        "library export @.sgf",
        "library delete-batch @",
        "train othello --out @",
        "climb queens --method @",
    ],
)
def test_a_huge_argument_gets_a_short_refusal(line, kind, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main([word.replace("@", HUGE[kind]) for word in line.split()]) == 2
    assert len(capsys.readouterr().err) < 2 * SHORT


@pytest.mark.parametrize("text", [*HUGE.values(), "x" * 5000], ids=[*HUGE, "long"])
def test_the_api_refuses_shortly_too(text):
    for call in (new_game, new_player, new_game("go").parse_move):
        with pytest.raises(PlygroundError) as caught:
            call(text)
        assert len(repr(caught.value)) < SHORT


def test_a_short_refusal_keeps_its_cause(capsys):
    main(["show", HUGE["word"]])
    assert capsys.readouterr().err.endswith("go, othello, isolation, tictactoe, gomoku, custom\n")


def test_a_long_but_sensible_message_stays_whole():
    moves, path = " ".join(["Q16"] * 1500), Path(*["f" * 255] * 15)
    assert str(PlygroundError(moves)) == moves
    assert str(RecordError("{path} is damaged", path=path)) == f"{path} is damaged"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("line", ["show go", "--help", "gtp go", "climb queens --json"])
def test_a_full_standard_output_is_named(line):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "plyground", *line.split()]
        result = subprocess.run(command, input=b"name\n", stdout=full, stderr=subprocess.PIPE)
    message = f"plyground: standard output cannot be written: {os.strerror(errno.ENOSPC)}\n"
    assert (result.returncode, result.stderr.decode()) == (2, message)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_standard_error_loses_no_result():
    command = [sys.executable, "-m", "plyground", "match", "tictactoe", "random", "random"]
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*command, "--games=2"], stdout=subprocess.PIPE, stderr=full)
    assert (result.returncode, b"Elo" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    "line",
    [
        "perft go --depth 1",
        "analyze othello --player random",
        "match tictactoe random random --games 2",
        "tournament tictactoe random level:1",
        "selfplay othello --games 2 --workers 1",
    ],
)
def test_a_thread_that_cannot_be_started_is_named(line, run, monkeypatch):
    monkeypatch.setattr("threading.Thread.start", refuse_thread)
    result = run(line)
    assert result.status == 2
    assert result.err.splitlines()[-1].startswith("plyground: a thread cannot be started")


@pytest.mark.parametrize("allowed", [1, 2])
@pytest.mark.parametrize("line", ["selfplay tictactoe --games 2", "analyze go --player '{}'"])
def test_so_is_a_later_thread(line, allowed, run, monkeypatch, tmp_path):
    starts = iter([threading.Thread.start] * allowed)
    monkeypatch.setattr(
        "threading.Thread.start", lambda thread: next(starts, refuse_thread)(thread)
    )
    result = run(line.format(faulty("pass", tmp_path / "log")))
    assert result.status == 2
    assert result.err.splitlines()[-1].startswith("plyground: a thread cannot be started")


@pytest.mark.skipif(sys.platform != "linux", reason="needs limits that leave no room for a stack")
def test_a_real_shortage_of_threads_is_one_line_with_numpy_too(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    limited = 'ulimit -s 8000000 && ulimit -v 6000000 || exit 77; exec "$@"'
    line = [sys.executable, "-m", "plyground", "tournament", "tictactoe", "random", "level:1"]
    result = subprocess.run(["sh", "-c", limited, "sh", *line], capture_output=True, text=True)
    if result.returncode == 77:
        pytest.skip("the limits cannot be set")
    assert result.returncode == 2
    assert result.stderr.splitlines()[-1].startswith("plyground: a thread cannot be started")


@pytest.mark.parametrize("line", ["selfplay othello --games 2", "analyze go --player '{}'"])
def test_a_process_that_cannot_be_started_is_named(line, run, monkeypatch, tmp_path):
    def refuse(*_arguments, **_options):
        raise OSError(errno.EAGAIN, "Try again")

    monkeypatch.setattr("multiprocessing.process.BaseProcess.start", refuse)
    monkeypatch.setattr("subprocess.Popen.__init__", refuse)
    result = run(line.format(faulty("pass", tmp_path / "log")))
    assert result.status == 2
    assert result.err.endswith("be started: Try again\n")
