import json
import shlex

import pytest

from tests.games.go_boards import LONE_STONE, SEKI, as_sgf
from tests.shared import shared_file


@pytest.fixture
def saved(tmp_path):
    """Writes a record, and gives its path as it is typed."""

    def saved(text):
        path = tmp_path / "a game.sgf"
        path.write_text(text, encoding="utf-8")
        return shlex.quote(str(path))

    return saved


@pytest.mark.parametrize(
    ("rules", "margin"), [("Chinese", -14), ("Japanese", -13), ("Korean", -13)]
)
def test_a_seki(run_json, saved, rules, margin):
    file = saved(as_sgf(SEKI, f"KM[0]RU[{rules}]"))
    assert run_json(f"score {file}") == {"dead": [], "margin": margin}
    assert run_json(f"score {file} --rules chinese")["margin"] == -14


def test_a_lone_stone_is_dead_for_score_and_for_show(run, run_json, saved):
    file = saved(as_sgf(LONE_STONE, "KM[7.5]RU[Chinese]"))
    assert run_json(f"score {file}") == {"dead": ["A9"], "margin": 1.5}

    worded = run(f"score {file}")
    assert " 9 o + + + X O - - -\n" in worded.out
    assert "Dead: A9\n" in worded.out
    assert worded.out.endswith("Black wins by 1.5\n")
    assert worded.err == ""

    walls = " ".join(f"E{row} F{row}" for row in range(1, 10))
    shown = run_json(f'show go --moves "{walls} C7 A9 C3 pass pass"')
    assert (shown["winner"], shown["margin"]) == ("first", 1.5)


def test_a_note_stays_off_standard_output(run, saved):
    result = run(f"score {saved('(;SZ[9]KM[0])')} --json")
    assert json.loads(result.out) == {"dead": [], "margin": 0}
    assert "Chinese rules are assumed" in result.err


def test_bad_input_gets_one_line_that_names_the_file(run, saved, tmp_path):
    (tmp_path / "b.txt").write_text("f5 d6")
    for file, cause in (
        (saved("(;SZ[9];B[ee];W[ee])"), "a game.sgf: move 2 is on E5"),
        ("nowhere.sgf", "nowhere.sgf: it cannot be read"),
        (shlex.quote(str(tmp_path / "b.txt")), "it is not a game of Go"),
    ):
        result = run(f"score {file}")
        assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
        assert cause in result.err


def test_real_games_get_the_count_that_their_players_accepted(run_json, saved):
    games = list(map(json.loads, shared_file("go/scoring.jsonl").read_text().splitlines()))
    right = 0
    for game in games:
        found = run_json(f"score {saved(game['sgf'])}")
        right += (set(found["dead"]), found["margin"]) == (set(game["dead"]), game["margin"])
    assert right >= 0.99 * len(games) > 0
