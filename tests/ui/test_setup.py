"""The set-up screen."""

import pytest

from plyground.games import GAMES, Cell, new_game
from plyground.players import PLAYERS
from plyground.spec import Choice
from plyground.ui import routes, words
from plyground.ui.boards import view_for


def real_keys(options):
    return {o.key for o in options if not isinstance(o, Choice) or len(o.choices) > 1}


def click_times(window, name, times):
    for _ in range(times):
        window.click(name)


@pytest.mark.parametrize("game", GAMES)
def test_every_key_of_a_game_is_offered(game):
    assert set(view_for(game).fields) == real_keys(GAMES[game].options)


@pytest.mark.parametrize("kind", PLAYERS)
def test_every_key_of_a_player_is_offered(window, kind):
    keys = set()
    for game in ("othello", "go"):
        window.app.navigator.push(routes.Setup(game))
        window.wait()
        window.click("details")
        window.click(f"second kind {kind}")
        keys |= {control.key for control in window.app.controls.all}
    for key in real_keys(PLAYERS[kind].options):
        assert f"second {key}" in keys or f"second limit {key}" in keys


def test_the_choices_reach_the_game_and_are_remembered(open_window):
    window = open_window()
    window.click("go set-up")
    click_times(window, "Board: More", 4)
    window.click("Japanese")
    window.click("Algorithms…")
    window.click("second kind alphabeta")
    window.click("Depth")
    window.click("Moves ahead: Less")
    window.click("Swap sides")
    window.click("Start")
    assert window.position.spec == "go:size=13,komi=6.5,rules=japanese"
    window = open_window()
    window.click("go play")
    assert window.position.spec == "go:size=13,komi=6.5,rules=japanese"
    assert [str(spec) for spec in window.controller.lineup.specs.values()] == [
        "alphabeta:depth=3",
        "human",
    ]


def test_a_handicap_changes_the_usual_komi_but_not_a_chosen_one(window):
    window.click("go set-up")
    click_times(window, "Handicap: More", 2)
    assert "handicap 2 · komi 0.5" in window.text
    window.click("Komi: More")
    click_times(window, "Handicap: Less", 2)
    assert "komi 1" in window.text


def test_values_that_do_not_fit_together_move_each_other(window):
    window.click("tictactoe set-up")
    click_times(window, "In a row to win: More", 2)
    assert "3×5 · 5 in a row" in window.text
    window.click("Columns: Less")
    assert "3×4 · 4 in a row" in window.text


def test_cells_are_blocked_by_clicking_and_dropped_with_their_row(window):
    window.click("isolation set-up")
    for cell in (1, 7, 24, 7):
        window.click_at(window.point_of(cell, new_game("isolation")))
    window.click("Rows: Less")
    window.click("Start")
    assert window.position.spec == "isolation:rows=4,blocked=b1"


def test_two_cells_always_stay_free(window):
    window.click("isolation set-up")
    click_times(window, "Rows: Less", 3)
    click_times(window, "Columns: Less", 3)
    for cell in range(4):
        window.click_at(window.point_of(cell, new_game("isolation:rows=2,cols=2")))
    window.click("Start")
    assert window.position.cells().count(Cell.EMPTY) == 2


def test_a_series_is_set_up_under_watch(window):
    window.click("othello set-up")
    window.click("Watch")
    click_times(window, "Series: More", 2)
    window.click("Start")
    assert "game 1 of 4" in window.text


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_open_with_a_picture_for_each(window, game):
    window.click(f"{game} set-up")
    window.click("Rules")
    for rule in view_for(game).rules:
        assert rule.text in window.text


def test_the_pictures_of_lost_and_won_games_are_true():
    for game, index in (("isolation", 1), ("othello", 2), ("tictactoe", 0), ("tictactoe", 2)):
        rule = view_for(game).rules[index]
        assert new_game(rule.game, rule.moves).outcome().winner == "first"


@pytest.mark.parametrize(
    ("count", "written"),
    [(7, "7"), (9_999, "9,999"), (12_345, "12.3 k"), (999_999, "1 M"), (2.1e9, "2.1 G")],
)
def test_large_numbers_are_short(count, written):
    assert words.short_number(count) == written
