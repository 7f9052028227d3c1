import pytest

from plyground.errors import PlygroundError
from plyground.games import Side, new_game
from plyground.play.matches.series import MAX_GAMES, Series
from plyground.rating.elo import Score


def pairings(games, seed=1, spec="othello"):
    series = Series(new_game(spec), games, seed)
    return [series.pairing(index) for index in range(games)]


def test_each_opening_is_played_once_from_either_side():
    games = pairings(9)
    assert [game.a_side for game in games] == [Side.FIRST, Side.SECOND] * 4 + [Side.FIRST]
    assert [game.opening for game in games[:8:2]] == [game.opening for game in games[1::2]]
    assert len({game.opening for game in games}) == 5


def test_a_single_game_starts_from_the_start():
    assert pairings(1)[0].opening == ()


def test_too_few_openings_are_reused_with_new_seeds():
    games = pairings(40, spec="tictactoe:rows=2,cols=2,k=2")
    assert len({game.opening for game in games}) == 4
    assert len({game.seed for game in games}) == 40


def test_the_seed_decides():
    assert pairings(10, seed=3) == pairings(10, seed=3) != pairings(10, seed=4)


def test_the_score_is_a_s_whichever_side_it_took():
    series = Series(new_game("othello"), 5)
    for index, winner in enumerate([Side.FIRST, Side.FIRST, None, Side.SECOND, Side.FIRST]):
        series.record(series.pairing(index), winner)
    assert series.results == [1, 0, 0.5, 1, 1]
    assert series.score == Score(wins=3, draws=1, losses=1)


@pytest.mark.parametrize("games", [0, MAX_GAMES + 1])
def test_an_impossible_length_is_refused(games):
    with pytest.raises(PlygroundError, match=f"not {games}"):
        Series(new_game("othello"), games)


def test_a_finished_game_can_be_looked_at_but_starts_no_series():
    assert Series(new_game("go", "pass pass"), 1).pairing(0).opening == ()
    with pytest.raises(PlygroundError, match="finished"):
        Series(new_game("go", "pass pass"), 2)
