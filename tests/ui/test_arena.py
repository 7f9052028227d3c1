import csv

import pygame
import pytest

from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.ui import routes


def enter(window, game, players, games):
    window.click("Arena")
    window.settle()
    entries = window.app.arena_screen.form
    entries.game, entries.players, entries.games = game, players, games
    window.send(pygame.WINDOWEXPOSED)


def test_players_are_added_changed_and_removed(window):
    enter(window, "go", ["level:10", "gtp:gnugo"], 2)
    assert not window.find("remove 0").enabled
    window.click("Add a player")
    window.click("entry kind random")
    window.click("game")
    window.click("game tictactoe")
    window.click("Close")
    top, instead, added = window.app.arena_screen.form.players
    assert top != "level:10"
    assert (instead, added) == ("level:2", "random")
    assert "Play 6 games" in window.text
    window.click("remove 0")
    assert window.app.arena_screen.form.players == [instead, added]


def test_a_tournament_is_rated_saved_and_exported(window, tmp_path, monkeypatch):
    enter(window, "othello:size=6", ["random", "level:9", "level:3"], 4)
    window.click("run")
    window.settle()
    assert "12 of 12 games" in window.text
    assert window.text.index("Level 9", window.text.index("Points")) < window.text.rindex("Random")
    path = tmp_path / "table.csv"
    monkeypatch.setattr(window.app.files, "choose", lambda want, title, then, name: then([path]))
    window.click("Save as CSV")
    window.settle()
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert rows[0]["player"] == "level:9"
    assert sum(float(row["points"]) for row in rows) == 12
    window.click("See the games")
    window.settle()
    assert "Tournament 1" in window.text
    assert "12 games" in window.text


@pytest.mark.parametrize(("language", "level"), [("en", "Level 3"), ("ko", "레벨 3")])
def test_the_library_and_the_replay_name_the_players_of_a_tournament(window, language, level):
    enter(window, "tictactoe", ["level:3", "random"], 2)
    window.click("run")
    window.settle()
    window.click("See the games")
    window.app.settings.change(language=language)
    window.click("search")
    window.type(level)
    window.settle()
    assert window.screen.pages.total == 2
    assert level in window.text
    assert "level:3" not in window.text
    window.click("game 1")
    window.settle()
    assert isinstance(window.app.navigator.routes[-1], routes.Study)
    assert level in window.text
    assert "level:3" not in window.text


def test_the_arena_shows_games_under_way_and_resumes_after_a_restart(open_window, tmp_path):
    window = open_window()
    enter(window, "othello:size=6", ["mcts:time=0.005", "random"], 30)
    window.click("run")
    runner = window.app.arena_screen.runner
    window.wait_until(lambda: runner.current and len(runner.current.tournament.results) >= 2)
    window.wait_until(lambda: any(board.to_move for board in dict(runner.current.boards).values()))
    window.wait()
    window.click("Stop")
    window.settle()
    played = dict(runner.current.tournament.results)
    assert len(played) < 30
    assert not window.app.popups.dialogs
    window = open_window()
    window.click("Arena")
    window.settle()
    window.click("Resume")
    window.settle()
    assert window.app.arena_screen.runner.current.tournament.results.items() >= played.items()
    with Library(tmp_path) as library:
        assert len(list(library.find(Filter(tournament=1)))) == 30


def test_a_bots_error_is_shown_and_the_tournament_goes_on(window, tmp_path):
    (tmp_path / "bad.py").write_text("def choose_move(position):\n    return 1 / 0\n")
    enter(window, "tictactoe", [f"bot:{tmp_path / 'bad.py'}", "random"], 2)
    window.click("run")
    window.settle()
    assert "2 of 2 games" in window.text
    assert "ZeroDivisionError" in window.text


def test_an_engine_that_fails_stops_it_with_the_cause(window):
    enter(window, "go", ["gtp:true", "random"], 2)
    window.click("run")
    window.settle()
    assert window.app.popups.dialogs
    assert "true" in window.text


def test_a_new_tournament_does_not_resume_an_equal_one_and_equal_players_get_distinct_names(window):
    window.resize((800, 600))
    enter(window, "go", ["alphabeta:depth=1", "alphabeta:depth=40"], 2)
    runner = window.app.arena_screen.runner
    for number in (1, 2):
        window.click("run")
        window.wait_until(lambda: runner.current)
        runner.stop()
        window.settle()
        assert runner.current.tournament.id == number
        assert "40 moves ahead" in window.text
        window.click("New tournament")
        window.settle()
