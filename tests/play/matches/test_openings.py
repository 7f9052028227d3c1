import random

import pytest

from plyground.games import new_game
from plyground.play.matches.openings import after_opening, choose_openings


def written(spec, wanted, seed=1):
    start = new_game(spec)
    openings = choose_openings(start, wanted, random.Random(seed))
    return [" ".join(map(start.format_move, opening)) for opening in openings]


@pytest.mark.parametrize(
    "spec", ["go", "go:handicap=2", "othello", "isolation", "tictactoe:rows=7,cols=6,k=4"]
)
def test_openings_are_different_unfinished_and_of_one_length(spec):
    start = new_game(spec)
    openings = choose_openings(start, 50, random.Random(1))
    positions = [after_opening(start, opening) for opening in openings]
    assert len({position.cells() for position in positions}) == 50
    assert len(set(map(len, openings))) == 1
    assert all(position.to_move for position in positions)
    assert all(start.pass_move not in opening for opening in openings)
    assert start.moves == []


def test_mirror_images_count_once():
    # Othello has one first move up to symmetry, then the diagonal, perpendicular and parallel.
    assert [len(written("othello", wanted)[0].split()) for wanted in (1, 3, 4)] == [1, 2, 3]
    # An eighth of a 9x9 board has 15 points.
    assert [len(written("go", wanted)[0].split()) for wanted in (15, 16)] == [1, 2]


def test_tic_tac_toe_openings_stay_drawn():
    """A corner has one drawing reply, an edge four and the centre four."""
    openings = written("tictactoe", 4 * 1 + 4 * 4 + 4)
    replies = {
        first: {opening[3:] for opening in openings if opening.startswith(first)}
        for first in ("a1", "b1", "b2")
    }
    assert replies == {"a1": {"b2"}, "b1": {"a1", "c1", "b2", "b3"}, "b2": {"a1", "c1", "a3", "c3"}}


def test_a_tiny_won_game_stays_won():
    assert written("isolation:rows=3,cols=3", 1) == ["b2"]


def test_a_board_with_few_openings_gives_what_it_has():
    assert sorted(written("tictactoe:rows=2,cols=2,k=2", 100)) == ["a1", "a2", "b1", "b2"]


def test_the_seed_decides():
    assert written("go", 20, seed=5) == written("go", 20, seed=5) != written("go", 20, seed=6)
