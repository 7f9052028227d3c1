"""Clocks, the short set-up, pairings and balanced openings, through real events."""

import pygame
import pytest

from plyground.games import GAMES, Side, level_set_of, new_game
from plyground.games.ranks import rating_of
from plyground.players import parse_player
from plyground.ui import i18n, words
from plyground.ui.screens.setup.pairings import pairings_for


def do(window, *names):
    for name in names:
        window.click(name)


def test_a_clock_stops_when_the_game_is_left_and_survives_a_restart(open_window):
    do(window := open_window(), "othello set-up", "Person", "clock", "Fischer", "Close", "Start")
    window.wait(20)
    window.play("f5")
    window.wait(7)
    assert all(text in window.text for text in ("4:45", "4:53"))
    window.press(pygame.K_ESCAPE)
    window.wait(1000)
    do(window := open_window(), "Continue")
    assert all(text in window.text for text in ("4:45", "4:53", "5 min + 5 s"))


def test_the_last_seconds_sound_and_the_loss_on_time_is_recorded(window, monkeypatch):
    heard = []
    monkeypatch.setattr(window.app._sound_player, "play", heard.append)
    window.app.launcher.start_at(new_game("go", "E5"), "human", "human", clock="20s/1x15s")
    for _ in range(37):
        window.wait(1)
    assert (heard, "Black wins on time" in window.text) == (["tick"] * 9 + ["end"], True)
    text = window.app.sessions.autosaver.stored(window.controller).text
    assert all(each in text for each in (b"RE[B+T]", b"TM[20]", b"OT[1x15 byo-yomi]"))


def test_the_graph_is_there_after_continue_which_prefers_ones_own_game(open_window):
    do(window := open_window(), "othello play")
    window.play("f5")
    window.wait_until(lambda: window.controller.awaits_human)
    value = window.controller.tree.node.analysis.value
    do(window, "Home", "isolation watch")
    window.wait_until(lambda: window.position.moves)
    do(window, "Home", "Continue")
    assert window.position.spec == "othello"
    do(window := open_window(), "Continue")
    assert (window.position.spec, window.controller.tree.node.analysis.value) == ("othello", value)


def test_the_suggested_handicap_is_kept_in_a_rematch(window):
    level_set = level_set_of(new_game("go:size=19"))
    window.app.sessions.ratings.state(level_set, rating_of("20k"))
    do(window, "go set-up", *["Board: More"] * 10)
    stones = 20 - int(level_set.level(3).rank[:-1])
    do(window, "Use this handicap", "Start")
    window.wait_until(lambda: window.controller.awaits_human)
    do(window, "Resign", "Rematch")
    assert window.position.spec == f"go:size=19,komi=0.5,handicap={stones}"
    assert window.controller.humans == [Side.FIRST]


@pytest.mark.parametrize(("language", "rules"), [("ko", "korean"), ("ja", "japanese")])
def test_a_language_brings_its_own_rules_of_go(window, language, rules):
    window.app.settings.change(language=language)
    do(window, "go play")
    assert window.position.spec == f"go:komi=6.5,rules={rules}"


def test_each_algorithm_keeps_its_settings_and_a_new_one_takes_the_time(open_window):
    do(window := open_window(), "othello set-up", "details", "second kind mcts")
    do(window, "Time per move: More", "second kind minimax")
    assert window.app.settings.setup_of("othello").playing[1] == "minimax:time=2"
    do(window, "Depth")
    do(window := open_window(), "othello set-up", "second kind mcts")
    assert window.app.settings.setup_of("othello").playing[1] == "mcts:time=2"


def test_othello_starts_from_a_balanced_opening(window):
    do(window, "othello set-up", "Start from a random, even opening", "Start")
    assert len(window.position.moves) == 8


@pytest.mark.parametrize("game", GAMES)
def test_watch_offers_all_three_searches_and_tells_the_players_apart(window, game):
    pairs = [[*map(parse_player, each.players)] for each in pairings_for(new_game(game))]
    assert {each.name for pair in pairs for each in pair} == {"minimax", "alphabeta", "mcts"}
    assert all(len({*words.distinct_names(pair, new_game(game))}) == 2 for pair in pairs)
    do(window, f"{game} set-up", "Watch")
    assert "Both judge the board the same way" in window.text


def test_isolation_says_that_the_first_move_places_the_piece(start_game):
    (window := start_game("isolation")).play("a1")
    assert "Place your piece" in window.text
    window.play("c2")
    assert "Your turn" in window.text


@pytest.mark.parametrize(
    ("template", "value", "said"),
    [
        ("{x}은(는)", "레벨 3", "레벨 3은"),
        ("{x}은(는)", "레벨 2", "레벨 2는"),
        ("{x}이(가)", "흑", "흑이"),
        ("{x}이(가)", "X", "X가"),
        ("{x}(으)로", "C7", "C7로"),
        ("{x}(으)로", "C10", "C10으로"),
        ("{x}을(를)", "KataGo", "KataGo를"),
    ],
)
def test_a_korean_particle_follows_the_sound_before_it(template, value, said):
    i18n.use("ko")
    assert i18n._(template).format(x=value) == said
