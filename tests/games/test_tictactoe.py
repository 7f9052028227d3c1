from collections import Counter

import pytest

from plyground import Cell, Side, SpecError, new_game
from tests.games.samples import random_positions


def test_the_whole_tree():
    position = new_game("tictactoe")
    tallies = {}

    def games() -> Counter:
        if position.key not in tallies:
            outcome = position.outcome()
            tally = Counter([outcome.winner] if outcome else [])
            for move in position.legal_moves():
                position.play(move)
                tally += games()
                position.undo()
            tallies[position.key] = tally
        return tallies[position.key]

    assert games() == {Side.FIRST: 131_184, Side.SECOND: 77_904, None: 46_080}
    assert len(tallies) == 5478


@pytest.mark.parametrize(
    ("moves", "expected"),
    [("b2", 4), ("b2 a1", 1), ("b2 b1", 2), ("a1 a2 b1 b2 c1", 9), ("a1 a2 b1 b2 c3 c2", -9)],
)
def test_the_open_lines_evaluation(moves, expected):
    assert new_game("tictactoe", moves).evaluation() == expected


def test_the_evaluation_counts_open_lines_on_any_board():
    rows, cols, k = 5, 7, 4
    lines = [
        [(row + down * i) * cols + col + across * i for i in range(k)]
        for row in range(rows)
        for col in range(cols)
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        if row + down * (k - 1) < rows and 0 <= col + across * (k - 1) < cols
    ]
    for position in random_positions(f"tictactoe:rows={rows},cols={cols},k={k}", 20):
        marks = [{position.cells()[cell] for cell in line} for line in lines]
        lead = sum((Cell.SECOND not in line) - (Cell.FIRST not in line) for line in marks)
        assert position.evaluation() == lead


def test_having_no_open_line_does_not_lose():
    position = new_game("tictactoe", "b2 a1 c1 a3 a2 c2 b1 b3")
    assert position.to_move is Side.FIRST
    position.play(position.parse_move("c3"))
    assert (position.outcome().winner, position.winning_cells()) == (None, [])


def test_more_than_k_in_a_row_wins_and_the_whole_run_is_named():
    position = new_game("tictactoe:rows=5,cols=5", "a1 a2 b1 b2 d1 d2 e1 e2 c1")
    assert position.outcome().winner is Side.FIRST
    assert position.winning_cells() == [0, 1, 2, 3, 4]


def test_a_line_does_not_wrap_round_the_edge():
    assert new_game("tictactoe:rows=4,cols=4", "c1 a4 d1 c4 a2").outcome() is None


def test_k_must_fit_the_board():
    with pytest.raises(SpecError, match="k must be at most 3 on a 3x3 board"):
        new_game("tictactoe:k=4")
