"""Where the network cannot run, every way in says so once, and goes on with playouts."""

import json
import os
import subprocess
import sys

import pytest

NOTICE = "Playouts take the place of the network"
ABSENT = "import sys; sys.modules['onnxruntime'] = None"


@pytest.fixture
def python(tmp_path):
    """Runs a Python whose onnxruntime, and that of its workers, is absent or else broken."""

    def run(*arguments, is_broken=False, typed=""):
        if is_broken:
            (tmp_path / "onnxruntime.py").write_text("raise ImportError('a library is too old')")
        else:
            (tmp_path / "sitecustomize.py").write_text(ABSENT)
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        command = [sys.executable, *arguments]
        return subprocess.run(command, input=typed, capture_output=True, text=True, env=environment)

    return run


@pytest.mark.parametrize(
    "line",
    [
        "match go level:1 mcts:sims=2 --games 2",
        "selfplay go --player mcts:sims=2 --games 4 --workers 2",
    ],
)
def test_a_command_says_it_once_however_many_workers_meet_it(python, line):
    done = python("-m", "plyground", *line.split(), "--json")
    assert json.loads(done.stdout)
    assert done.stderr.count(NOTICE) == done.stderr.count("onnxruntime is not installed") == 1


def test_an_engine_says_it_beside_the_protocol_with_the_cause(python):
    typed = "boardsize 9\ngenmove b\ngenmove w\n"
    done = python(
        "-m", "plyground", "gtp", "go", "--player", "level:2", typed=typed, is_broken=True
    )
    assert [line[0] for line in done.stdout.splitlines() if line] == ["="] * 3
    assert done.stderr.count(NOTICE) == done.stderr.count("a library is too old") == 1


def test_the_api_logs_it_once(python):
    program = "from plyground import *\nfor _ in 'ab': new_player('level:2').think(new_game('go'))"
    assert python("-c", program).stderr.count(NOTICE) == 1


@pytest.mark.parametrize("is_broken", [False, True])
def test_the_selftest_skips_an_absent_runtime_and_fails_a_broken_one(python, is_broken):
    program = """
import sys
from plyground.__main__ import main
from plyground.ui import selftest
checks, quick = selftest.checks, ("networks", "go against mcts:sims=40")
selftest.checks = lambda: (each for each in checks() if each[0] in quick)
sys.exit(main(["selftest", "--json"]))
"""
    done = python("-c", program, is_broken=is_broken)
    report = json.loads(done.stdout)
    assert (done.returncode, report["passed"]) == (is_broken, ["go against mcts:sims=40"])
    cause = report["failed" if is_broken else "skipped"]["networks"]
    assert ("a library is too old" if is_broken else "onnxruntime is not installed") in cause
