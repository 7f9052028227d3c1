import pytest

from plyground import Side, new_game
from plyground.errors import ArrangementError
from plyground.games.arranging import arranged, cells_in
from tests.games.samples import VARIANTS, random_game, random_positions


@pytest.mark.parametrize("spec", [spec for spec in VARIANTS if "crater" not in spec])
def test_a_position_comes_back_from_its_picture(spec):
    for position in random_positions(spec, 8):
        cells = cells_in(str(position), position)
        again = arranged(new_game(spec), cells, position.to_move)
        assert (again.cells(), again.to_move) == (position.cells(), position.to_move)
        assert set(again.legal_moves()) >= set(position.legal_moves())  # A ko is forgotten.


def test_a_won_board_is_arranged_with_the_win_last():
    start = new_game("tictactoe")
    assert arranged(start, cells_in("O.O\n...\nXXX", start), Side.FIRST).outcome().winner == "first"


@pytest.mark.parametrize(
    ("spec", "picture", "cause"),
    [
        ("tictactoe", "XX. ... ...", "as many"),
        ("tictactoe", "XXX OOO ...", "no game"),
        ("isolation:rows=2,cols=2", "XX O.", "one piece"),
        ("isolation:rows=2,cols=2", "X. O.", "no game"),
        ("go:size=5", "XO... O.... ..... ..... .....", "no liberties"),
    ],
)
def test_an_impossible_board_is_named(spec, picture, cause):
    start = new_game(spec)
    with pytest.raises(ArrangementError, match=cause):
        arranged(start, cells_in(picture.replace(" ", "\n"), start), Side.SECOND)


def test_a_crowded_board_is_arranged_or_refused_without_a_long_search():
    spec = "tictactoe:rows=15,cols=15,k=5"
    for seed in range(5):
        *_, end = random_game(spec, seed)
        assert arranged(end, end.cells(), Side.FIRST).outcome() == end.outcome()


def test_a_handicap_goes_with_its_stones():
    assert arranged(new_game("go:handicap=2"), bytes(81), Side.FIRST).spec == "go"
