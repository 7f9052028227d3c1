import threading

import pytest

from plyground.errors import SpecError
from plyground.games import Side, new_game
from plyground.play.game_loop import play_game
from plyground.play.matches.match import QUEUED_PER_WORKER, play_series
from plyground.play.matches.series import Series
from plyground.players import StopFlag, new_player
from tests.games.go_boards import LONE_STONE, drawn


def played(spec, a, b, games, seed=1, workers=1):
    series = Series(new_game(spec), games, seed)
    play_series(series, a, b, workers=workers)
    return series


def test_results_follow_the_seed_and_not_the_workers():
    games = 4 * QUEUED_PER_WORKER
    alone, together, other = (
        played("othello:size=6", "mcts:sims=5", "random", games, seed, workers).results
        for seed, workers in ((1, 1), (1, 3), (2, 1))
    )
    assert len(alone) == games
    assert alone == together != other


def test_perfect_tic_tac_toe_players_draw_every_game():
    series = played("tictactoe", "alphabeta:depth=9", "alphabeta:depth=9,plain=true", 20)
    assert series.results == [0.5] * 20


def test_sides_alternate():
    # On this board the first side cannot help winning.
    assert played("tictactoe:rows=2,cols=2,k=2", "random", "random", 5).results == [1, 0, 1, 0, 1]


def test_wins_go_to_the_player_that_made_them():
    ahead = played("tictactoe", "alphabeta:depth=9", "random", 20).score
    behind = played("tictactoe", "random", "alphabeta:depth=9", 20).score
    assert ahead.losses == behind.wins == 0
    assert min(ahead.wins, behind.losses) >= 10


def test_an_interruption_ends_the_series_and_its_threads():
    series = Series(new_game("othello"), 1000, seed=1)
    before = set(threading.enumerate())

    def interrupt(result):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play_series(series, "mcts:sims=20", "random", workers=2, on_game=interrupt)
    assert series.score.games == 1
    assert set(threading.enumerate()) <= before


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(SpecError, match="nobody"):
        played("othello", "random", "nobody", 4, workers=2)


def winner_of(position):
    players = {side: new_player("mcts:sims=100", seed=1) for side in Side}
    return play_game(position, players, StopFlag()).winner


def test_a_resignation_loses_the_game_at_once():
    position = new_game("go:size=7,komi=60")
    assert winner_of(position) is Side.SECOND
    assert position.to_move is Side.FIRST


def test_a_game_of_go_is_won_on_the_count_without_its_dead_stones():
    # Were the stone on A9 alive, Black would have no territory.
    position = drawn(LONE_STONE, komi=7.5)
    position.play(position.pass_move)
    position.play(position.pass_move)
    assert winner_of(position) is Side.FIRST
