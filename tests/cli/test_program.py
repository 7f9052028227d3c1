"""What holds for every command: errors, help, imports, signals and the manual's examples."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from plyground.version import VERSION

PLYGROUND = [sys.executable, "-m", "plyground"]
MANUAL = (Path(__file__).parents[2] / "docs/reference/commands.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^\$ plyground (.*)\n((?:(?!\$ |```).*\n)*)", MANUAL, re.MULTILINE)
COMMANDS = [
    "play",
    "show",
    "perft",
    "analyze",
    "solve",
    "tree",
    "review",
    "match",
    "tournament",
    "gtp",
    "selfplay",
    "train",
    "score",
    "selftest",
    "menu-entry",
    "read",
    "convert",
]
COMMANDS += [
    f"library {command}" for command in ("import", "list", "export", "batches", "delete-batch")
]
COMMANDS += [f"climb {problem}" for problem in ("queens", "puzzle", "landscape")]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("chess", "chess"),
        ("--colour", "--colour"),
        ("show", "GAME"),
        ("show chess", "go, othello, isolation, tictactoe"),
        ("show 'go\nothello'", "unknown game"),
        ("show go:size=4", "from 5 to 19"),
        ("show go:colour=red", "size, komi, handicap, rules"),
        ("show go --moves 'E5 I5'", "move 2"),
        ("show othello --moves a1 --json", "a1 is illegal"),
        ("show othello --board XO", "64"),
        ("show go --board XO", "takes no board"),
        ("perft go", "--depth"),
        ("perft go --depth -1", "--depth"),
        ("perft go --depth deep", "--depth"),
        ("perft go --depth 99999999999999999999", "depth"),
        ("tree go", "--player"),
        ("analyze go --player human", "human"),
        ("analyze go --player mcts:sims=0", "sims"),
        ("analyze go --moves 'pass pass' --player random", "over"),
        ("match go random nobody --games 2", "nobody"),
        ("match go human random --games 2", "human"),
        ("match go random random --games 0", "--games"),
        ("match go random random --games 2 --workers 0", "--workers"),
        ("match go random random --games 2 --seed x", "--seed"),
        ("analyze go --player level:11", "from 1 to 10"),
        ("tree go --player random --out t.svg", "minimax, alphabeta, mcts"),
        ("tree go --player mcts:time=1 --out t.svg", "not by time"),
        ("tree go --player mcts --out t.gif", ".svg"),
        ("tree go --player mcts --ordered --out t.svg", "alphabeta"),
        ("tree go --player mcts:sims=999999 --out t.svg", "150,000"),
        ("tree go --moves 'pass pass' --player mcts --out t.svg", "over"),
        ("review nothing.sgf", "nothing.sgf"),
        ("climb queens --n 0", "--n"),
        ("climb queens --method upwards", "steepest"),
        ("climb queens --start '1 2 9'", "from 1 to"),
        ("climb queens --start '1 2' --n 3", "2 queens"),
        ("climb queens --n 1000", "min-conflicts"),
        ("climb queens --method annealing --sideways 3", "--sideways"),
        ("climb puzzle --method min-conflicts", "queens"),
        ("climb puzzle --start 213456780", "unsolvable"),
        ("climb puzzle --start 1", "1 to 8"),
        ("play go --second nobody", "nobody"),
        ("play go --moves 'E5 E5'", "taken"),
    ],
)
def test_bad_input_gets_status_2_and_one_line(run, line, cause):
    result = run(line)
    assert (result.status, result.out) == (2, "")
    (message,) = result.err.splitlines()
    assert message.startswith("plyground: ")
    assert cause in message


@pytest.mark.parametrize("seed", [-1, 0, 2**70])
def test_any_whole_number_is_a_seed(run_json, seed):
    assert run_json(f"analyze go --player mcts:sims=9 --seed {seed}")["nodes"] == 9


def test_version(run):
    result = run("--version")
    assert (result.status, result.out) == (0, f"plyground {VERSION}\n")


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_has_every_option_that_help_has(run, command):
    assert command.split()[0] in run("--help").out
    options = set(re.findall(r"--[a-z]+", run(f"{command} --help").out))
    assert "--help" in options
    assert options <= set(re.findall(r"--[a-z]+", MANUAL))


@pytest.mark.parametrize(("line", "printed"), EXAMPLES, ids=[line for line, _ in EXAMPLES])
def test_the_manuals_examples_print_what_it_says(run, line, printed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def timeless(text):
        return re.sub(r'[\d.]+ s\b|"seconds": [\d.e-]+|(?<= 0) +\d+\.\d ', " ", text).split()

    result = run(line)
    assert timeless(result.err if result.status else result.out) == timeless(printed)


def test_play_hands_its_position_and_players_to_the_window(run, monkeypatch):
    opened = []
    monkeypatch.setattr("plyground.ui.main.open_window", lambda *given, clock: opened.append(given))
    assert run("play go:size=13 --moves 'd4 k10' --second mcts:time=2 --seed 4").status == 0
    ((position, first, second, seed),) = opened
    assert position.spec == "go:size=13"
    assert [position.format_move(move) for move in position.moves] == ["D4", "K10"]
    assert (first, second, seed) == (None, "mcts:time=2", 4)


def imported_by(code):
    listing = f"{code}; import sys; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", listing], text=True).split())


def test_the_window_waits_for_neither_typer_nor_rich():
    modules = imported_by(
        "import plyground.__main__ as program, plyground.ui.main as window;"
        "window.open_window = lambda: print('opened'); program.main([])"
    )
    assert "opened" in modules
    assert not modules & {"typer", "rich"}


def test_show_imports_only_what_it_uses():
    modules = imported_by("from plyground.__main__ import main; main(['show', 'go'])")
    assert "typer" in modules
    assert not modules & {"pygame", "numpy", "sqlite3", "plyground.records", "plyground.learning"}


@posix_only
def test_a_closed_pipe_is_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*PLYGROUND, "show", "go"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (1, b"")


@posix_only
@pytest.mark.parametrize(
    "line",
    [
        "perft go --depth 30",
        "analyze go --player minimax:depth=30",
        "match go minimax:depth=30 random --games 9 --workers 2",
    ],
)
def test_ctrl_c_ends_an_endless_command(line):
    with subprocess.Popen(
        [*PLYGROUND, *line.split()],
        stderr=subprocess.PIPE,
        env=os.environ | {"FORCE_COLOR": "1", "TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            shown = b""
            while shown.count(b"0:00:") < 2:  # The bar was drawn again, so the work has begun.
                shown += (more := process.stderr.read1())
                assert more, shown
            process.send_signal(signal.SIGINT)
            _, rest = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130
    assert b"Traceback" not in rest
