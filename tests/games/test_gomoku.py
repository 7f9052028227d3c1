"""Gomoku's three rule sets, its series of fours, and its records."""

import random

import pytest

from plyground import Illegal, new_game, new_player
from plyground.games.coaching import after
from plyground.games.tictactoe.tutor import forced_win
from plyground.records import reading
from plyground.records.record import GameInfo
from tests.games.samples import random_game

FAR = ["A15", "C15", "E15", "G15", "K15", "M15", "O15", "O13", "O11", "O9", "O7", "O5"]


def with_black(stones, rule="renju", white=""):
    whites = [*white.split(), *FAR]
    return new_game(
        f"gomoku:rule={rule}",
        " ".join(f"{b} {w}" for b, w in zip(stones.split(), whites, strict=False)),
    )


@pytest.mark.parametrize(
    ("black", "white", "move", "reason"),
    [
        ("G8 I8 H7 H9", "", "H8", Illegal.DOUBLE_THREE),
        ("G8 I8 H7 H9", "F8", "H8", None),
        ("G8 I8 H7 H9", "E8 K8", "H8", None),
        ("E8 F8 G8 H5 H6 H7", "D8 H4", "H8", Illegal.DOUBLE_FOUR),
        ("D8 F8 H8 J8", "", "G8", Illegal.DOUBLE_FOUR),
        ("E8 F8 G8 H6 H7", "D8", "H8", None),
        ("E8 F8 G8 I8 J8", "", "H8", Illegal.OVERLINE),
        ("E8 F8 G8 I8 J8 H4 H5 H6 H7", "", "H8", None),
        # The three across cannot become a straight four, since G8 would make an overline.
        ("F8 I8 H7 H9 G5 G6 G7 G9 G10", "F6 F7", "H8", None),
    ],
)
def test_black_has_forbidden_points_only_in_renju(black, white, move, reason):
    position = with_black(black, white=white)
    assert position.why_illegal(cell := position.parse_move(move)) is reason
    assert with_black(black, "standard", white).why_illegal(cell) is None
    assert after(position, position.parse_move("A1")).why_illegal(cell) is None


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
def test_a_game_ends_just_when_a_plain_count_finds_a_winning_row(rule):
    def run(cells, cell, down, right):
        row, col, length = cell // 8 + down, cell % 8 + right, 0
        while 0 <= row < 8 and 0 <= col < 8 and cells[row * 8 + col] == cells[cell]:
            row, col, length = row + down, col + right, length + 1
        return length

    for seed in range(60):
        for position in random_game(f"gomoku:size=8,rule={rule}", seed):
            cells, moves = position.cells(), position.moves
            steps = [(0, 1), (1, 0), (1, 1), (1, -1)] * bool(moves)
            rows = [
                1 + run(cells, moves[-1], d, r) + run(cells, moves[-1], -d, -r) for d, r in steps
            ]
            is_won = 5 in rows or (rule != "standard" and max(rows, default=0) > 5)
            assert is_won == bool(position.outcome() and position.outcome().winner)


def test_a_series_of_fours_wins_against_the_textbook_search():
    rng, found = random.Random(1), 0
    while found < 6:
        position = new_game("gomoku:size=8")
        while position.to_move and not (line := forced_win(position)):
            position.play(rng.choice(position.legal_moves()))
        if len(line) == 5:
            found += 1
            assert (
                new_player("alphabeta:plain=true,depth=4").think(after(position, line[0])).value
                == -1
            )


def test_a_record_is_sgf_and_keeps_its_rule():
    position = new_game("gomoku:rule=renju", "H8 I9 A1")
    text = reading.record_of(position, GameInfo()).text
    assert all(each in text for each in (b"GM[4]", b"B[hh]", b"W[ig]", b"B[ao]"))
    assert (reading.read_one(text).game, reading.read_one(text).board) == (
        position.spec,
        position.cells(),
    )
