"""`tournament`, `match --sprt`, and bots in both."""

import csv
import sqlite3
from contextlib import closing

import pytest

from plyground.games import new_game
from plyground.records import reading
from plyground.records.library.database import APPLICATION_ID, MIGRATIONS
from plyground.records.library.filters import Filter, Origin
from plyground.records.library.store import FILE_NAME, Library
from plyground.records.library.tournaments import Tournaments

THREE = "tournament othello:size=6 random alphabeta:depth=3,model=none minimax:depth=1 --seed 1"


def stored(home):
    with Library(home) as library:
        return [reading.read_one(text) for _kind, text in library.texts(Filter())]


def test_the_table_is_that_of_the_games_in_the_library(run_json, plyground_home, tmp_path):
    report = run_json(f"{THREE} --games 6 --csv '{tmp_path}/표.csv'")
    names, games = [each["player"] for each in report["ratings"]], stored(plyground_home)
    assert (names[0], len(games)) == ("alphabeta:depth=3,model=none", 18)
    table = [[None if a == b else 0 for b in names] for a in names]
    for facts in (game.info for game in games):
        first, second = names.index(facts.first), names.index(facts.second)
        points = {"B": 1, "W": 0, "D": 0.5}[facts.result[0]]
        table[first][second] += points
        table[second][first] += 1 - points
    assert report["table"] == table
    assert [game.info.first for game in games].count("random") == 6
    with (tmp_path / "표.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["player"] for row in rows] == names
    assert float(rows[0]["random"]) == table[0][names.index("random")]
    assert len(run_json("library list --origin tournament")["games"]) == 18
    assert not run_json("library list --origin imported")["games"]


def test_it_resumes_to_the_same_result_with_any_workers(run, run_json, plyground_home, monkeypatch):
    whole, add, left = run_json(f"{THREE} --workers 1"), Tournaments.add, iter(range(7))

    def add_some(*arguments):
        if next(left, None) is None:
            raise KeyboardInterrupt
        add(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Tournaments, "add", add_some)
        assert run(f"{THREE} --workers 3").status == 130
    assert len(stored(plyground_home)) == 37
    for row, other in zip(
        run_json(f"{THREE} --workers 2")["ratings"], whole["ratings"], strict=True
    ):
        assert row | {"seconds": 0} == other | {"seconds": 0}
    assert len(stored(plyground_home)) == 60


def test_a_cluster_plays_the_same_games(run_json):
    distributed = pytest.importorskip("distributed")
    settings = {"n_workers": 1, "processes": False, "dashboard_address": None}
    with distributed.LocalCluster(protocol="tcp", host="127.0.0.1", **settings) as cluster:
        there = run_json(f"{THREE} --games 2 --scheduler {cluster.scheduler_address}")
    assert there["table"] == run_json(f"{THREE} --games 2")["table"]


def test_a_bot_that_fails_forfeits_and_the_rest_goes_on(run, tmp_path, plyground_home):
    (bot := tmp_path / "bad.py").write_text("def choose_move(position):\n    return 1 / 0")
    result = run(f"tournament tictactoe 'bot:{bot}' random minimax --games 2")
    assert result.status == 0
    assert f"4 forfeited: bot:{tmp_path / 'bad.py'}: bad.py failed: line 2: Zero" in result.err
    assert [game.info.result[1:] for game in stored(plyground_home)].count("+F") == 4
    result = run(f"match tictactoe 'bot:{bot}' random --games 2")
    assert "2 lost" in result.out
    assert "2 forfeited" in result.err


def test_sprt_stops_early(run, run_json):
    report = run_json("match othello:size=6 random alphabeta:depth=4 --sprt --seed 1 --workers 2")
    assert report["sprt"] == "b"
    assert report["losses"] < 40
    assert "Neither is stronger" in run("match tictactoe alphabeta alphabeta --sprt").out
    assert run_json("match tictactoe random random --sprt --games 4")["sprt"] is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tournament go random", "from 2 to 200 players"),
        ("tournament go random human", "plays only in the window"),
        ("tournament go random random --games 3", "must be even"),
        ("tournament go random bot:none.py", "there is no bot"),
        ("tournament go random random --csv no/such.csv", "no such folder"),
        ("tournament go random gtp:no-such-engine", "could not be started"),
        ("match go random random", "needs --games N, or --sprt"),
    ],
)
def test_bad_input_is_named(run, line, cause):
    result = run(line)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_a_library_of_version_2_opens_whole(run_json, plyground_home):
    text = reading.record_of(new_game("othello", "f5"), reading.GameInfo("a", "b")).text
    with closing(sqlite3.connect(plyground_home / FILE_NAME)) as connection, connection:
        for statement in (*MIGRATIONS[0], *MIGRATIONS[1], "PRAGMA user_version = 2"):
            connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute("INSERT INTO batches VALUES (1, 'old', 'othello', 'random', '1', 1)")
        for number, batch in ((5, None), (6, 1)):
            game = "(?, NULL, 'othello', NULL, NULL, NULL, NULL, '', 'a b', 'a', 'b', 9, ?, 0)"
            connection.execute(f"INSERT INTO games VALUES {game}", (number, batch))
            contents = "(?, 'othello', '', '', '', '', 1, 0, x'00', ?)"
            connection.execute(f"INSERT INTO contents VALUES {contents}", (number, text))
    run_json("tournament tictactoe random random --games 2")
    with Library(plyground_home) as library:
        for wanted in (Filter(origin=Origin.IMPORTED), Filter(batch="old")):
            assert list(library.texts(wanted)) == [("othello", text)]
