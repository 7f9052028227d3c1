import subprocess
import sys

import pytest

from tests.peers import faulty

BOARD = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X"


def test_solve_gives_one_best_move_or_all(run_json):
    answer = run_json(f"solve othello --board '{BOARD}' --threads 2")
    assert (answer["result"], answer["margin"], answer["best"]) == ("win", 18, "g8")
    answer = run_json("solve tictactoe --moves b1 --all")
    assert (answer["result"], answer["margin"]) == ("draw", None)
    assert answer["best"] == ["a1", "c1", "b2", "b3"]
    assert answer["nodes"] > 0 < answer["seconds"]


def test_solve_for_people(run):
    assert run("solve othello:size=4").out.startswith("A loss by 10 for first\nBest: ")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve othello", "too large to solve"),
        ("solve othello:size=6 --time 0.01", "the time ran out"),
        ("solve othello --time nan", "time must be a number"),
        ("solve go --moves 'pass pass'", "the game is over"),
        ("gtp isolation", "choose from go, othello"),
        ("gtp go --player human", "only in the window"),
        ("match tictactoe random gtp:x --games 1", "gtp plays go and othello, not tictactoe"),
        ("play isolation --second gtp:x", "gtp plays go and othello, not isolation"),
        ("analyze go --player gtp:no-such-engine", "could not be started"),
    ],
)
def test_refusals(run, line, cause):
    result = run(line)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_a_match_that_an_engine_breaks_off_gives_the_game_so_far(run, tmp_path):
    result = run(f"match go '{faulty('E5', tmp_path / 'log')}' random --games 1 --seed 1")
    assert result.status == 2
    assert 'is illegal: the cell is taken; game 1 stands at --moves "E5 ' in result.err


def test_gtp_ends_with_its_input():
    command = [sys.executable, "-m", "plyground", "gtp", "go"]
    run = subprocess.run(command, input=b"1 protocol_version", capture_output=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, b"=1 2\n\n", b"")
