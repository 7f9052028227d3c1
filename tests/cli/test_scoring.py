import json
import shlex

import pytest

from plyground.games.go.eyes import points_to_connect
from plyground.records.formats.sgf.go import final_position
from tests.games.go_boards import LONE_STONE, SEKI, as_sgf, in_corner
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
    assert run_json(f"score {file}") == {"dead": [], "unsettled": [], "margin": margin}
    assert run_json(f"score {file} --rules chinese")["margin"] == -14


def test_a_lone_stone_is_dead_for_score_and_for_show(run, run_json, saved):
    file = saved(as_sgf(LONE_STONE, "KM[7.5]RU[Chinese]"))
    assert run_json(f"score {file}") == {"dead": ["A9"], "unsettled": [], "margin": 1.5}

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
    assert json.loads(result.out) == {"dead": [], "unsettled": [], "margin": 0}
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
        assert set(found["dead"]) == set(game["dead"])
        right += found["margin"] + counted_by_the_server(game) == game["margin"]
    assert right >= 0.99 * len(games) > 0


def counted_by_the_server(game):
    """Black's lead in the points that must be connected, which that server took for territory."""
    end = final_position(game["sgf"].encode())
    living = end.sheet().goban.without(set(map(end.parse_move, game["dead"])))
    black, white = (len(points_to_connect(living, colour)) for colour in (1, 2))
    return 0 if end.rules.by_area else black - white


WALLS = "".join(f";W[f{row}];B[e{row}]" for row in "abcdefghi")
THREE_STONES = "(;GM[1]FF[4]SZ[9]HA[3]KM[0.5]RU[{}]AB[cc][cg][be]" + WALLS + ";W[];B[];W[])"
STONES_AS_MOVES = f"(;GM[1]SZ[9]KM[0.5]HA[0]RU[Chinese]AP[foxwq];B[cc];B[cg];B[be]{WALLS};W[];B[])"


@pytest.mark.parametrize(
    ("rules", "margin", "note"),
    [
        ("Chinese", 5.5, ""),
        ("AGA", 6.5, ""),
        ("NZ", 8.5, ""),
        ("New Zealand", 8.5, ""),
        ("Tromp-Taylor", 8.5, ""),
        ("GOE", 5.5, "so Chinese rules"),
        ("koSIMPLEscoreAREAtaxNONEsui0whbNfpok1", 5.5, "so Chinese rules"),
        ("koSITUATIONALscoreAREAtaxNONEsui0whbN-1", 6.5, "so AGA rules"),
        ("koSITUATIONALscoreAREAtaxNONEsui1", 8.5, "so NZ rules"),
        ("koPOSITIONALscoreAREAtaxNONEsui1button1", 8.5, "so Tromp-Taylor rules"),
        ("koSIMPLEscoreTERRITORYtaxSEKIsui0", 5.5, "so Japanese rules"),
    ],
)
def test_each_rule_set_has_its_own_compensation(run, saved, rules, margin, note):
    result = run(f"score {saved(THREE_STONES.format(rules))} --json")
    assert (note in result.err, bool(result.err)) == (True, bool(note))
    assert json.loads(result.out)["margin"] == margin


def test_a_handicap_that_is_written_as_moves(run, saved):
    result = run(f"score {saved(STONES_AS_MOVES)}")
    assert result.out.endswith("Black wins by 5.5\n")
    assert "Black's first 3 moves are taken as handicap stones" in result.err


def test_unsettled_stones_are_named(run, saved):
    picture = in_corner(". . . O X/O O O O X/X X X X X//. . X", 5)
    assert "Not settled: A4 B4 C4 D4 D5\n" in run(f"score {saved(as_sgf(picture, 'KM[0.5]'))}").out
