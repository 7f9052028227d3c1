"""The commands for a class: checks, a tournament of a folder, and sweeps."""

import csv
import json
import re
import shutil

import pytest

from plyground.system.paths import ASSETS

BOTS = {
    "ada/bot.py": "def choose_move(at): return at.legal_moves()[0]",
    "ada/helper.py": "# It helps choose_move.",
    "ada/lib/__init__.py": "",
    "shared.py": "",
    "ben/bot.py": "def choose_move(at): return [][0]",
    "hang.py": "import shared\ndef choose_move(at):\n  while True: print('x' * 9999)",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ASSETS / "examples", tmp_path, dirs_exist_ok=True)
    for name, source in BOTS.items():
        (path := tmp_path / "반" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source)
    return tmp_path


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_check_bot_says_what_is_wrong_with_each(run, folder):
    result = run("check-bot tictactoe 반 missing.py --time-limit 0.3 --json")
    errors = [each["error"] for each in json.loads(result.out)["bots"]]
    assert (result.status, errors[0]) == (1, None)
    for error, cause in zip(errors[1:], ("IndexError", "within 0.3 s", "no bot at"), strict=True):
        assert cause in error


def test_a_folder_meets_fixed_opponents_and_its_forfeits_show(run_json, folder):
    line = "tournament tictactoe 반 --against random --games 2 --time-limit 0.3 --csv t.csv"
    report = run_json(line)
    found = {
        each["player"].replace("\\", "/").partition(",")[0]: each for each in report["ratings"]
    }
    assert {name: (each["games"], each["forfeits"]) for name, each in found.items()} == {
        "random": (6, 0),
        "bot:반/ada/bot.py": (2, 0),
        "bot:반/ben/bot.py": (2, 2),
        "bot:반/hang.py": (2, 2),
    }
    assert report["forfeits"] == 4
    assert found["bot:반/hang.py"]["seconds"] >= 0.6
    assert sum("IndexError" in row["causes"] for row in rows_of(folder / "t.csv")) == 1


def test_a_match_counts_forfeits_and_a_clock_ends_a_bot_that_hangs(run_json, folder):
    assert run_json("match tictactoe random 반/ben/bot.py --games 1")["forfeits"] == [0, 1]
    late = run_json("match tictactoe 반/hang.py random --games 1 --clock 1s")
    assert (late["timeouts"], late["forfeits"]) == ([1, 0], [0, 0])


def test_a_sweep_scores_each_variant_as_a_match_does(run_json, folder):
    options = "--games 10 --seed 1"
    line = 'sweep isolation "alphabeta:depth={1,3},plain={true,false}" --against minimax:depth=2'
    rows = run_json(f"{line} {options} --csv s.csv --plot s.svg")["rows"]
    assert [row["player"] for row in rows] == [row["player"] for row in rows_of(folder / "s.csv")]
    assert len(rows) == 4
    for row in rows:
        match = run_json(f"match isolation {row['player']} minimax:depth=2 {options}")
        assert row["interval"][0] <= row["score"] == match["wins"] / 10 <= row["interval"][1]
    assert rows[0]["nodes"] < rows[2]["nodes"]
    assert "minimax:depth=2" in (folder / "s.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('sweep go "mcts:c={1,2" --against random', "braces"),
        ('sweep go "mcts:x={1,2}" --against random', "sims"),
        ("sweep go mcts --against random --plot p.txt", ".svg or .png"),
        ("tournament go nowhere/*.py random", "no Python file"),
        ("analyze othello --player alphabeta:eval=no.py", "no file"),
        ("show custom:bot.py", "no subclass"),
    ],
)
def test_bad_input_is_named(run, folder, line, cause):
    result = run(line)
    assert (result.status, cause in result.err) == (2, True), result.err


def test_a_game_of_ones_own_is_checked_solved_and_drawn(run_json, folder):
    (folder / "nim.py").write_text((folder / "nim.py").read_text() + "print('no JSON')")
    assert run_json("check-game nim.py")["ok"]
    assert run_json("solve custom:nim.py")["best"] == "b1"  # 1 ^ 4 ^ 5 is 0.
    assert run_json("tree custom:nim.py --player minimax:depth=1 --out t.svg")["nodes"] == 13


@pytest.mark.parametrize("spec", ["model=none", "eval=evaluation.py"])
def test_tree_and_analyze_agree_on_the_same_evaluation(run, run_json, folder, spec):
    position = f'othello --moves "f5 d6" --player minimax:depth=2,{spec}'
    drawn, found = run_json(f"tree {position} --out t.dot"), run_json(f"analyze {position}")
    assert (drawn["move"], drawn["value"]) == (found["move"], pytest.approx(found["value"]))


def test_tree_says_when_analyze_evaluates_otherwise(run, folder):
    assert "model=none" in run("tree othello --player minimax:depth=1 --out t.dot").out


def test_the_guides_evaluation_is_plotted_by_its_command(run_json, folder):
    guide = (ASSETS.parent / "docs/guide/own-code.md").read_text(encoding="utf-8")
    (folder / "chase.py").write_text(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1])
    line = re.search(r"^plyground (sweep .*)", guide, re.MULTILINE)[1]
    rows = run_json(line.replace("1,2,3,4", "4") + " --games 2 --seed 1")["rows"]
    assert (len(rows), rows[0]["score"]) == (3, 1)
    assert (folder / "chase.png").read_bytes().startswith(b"\x89PNG")
