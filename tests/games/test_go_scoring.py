"""Dead stones and the count."""

import random
import sys
import threading

import pytest
from sgfmill import boards

from plyground import Cell, Outcome, Side, new_game
from plyground.games.go import GAME
from plyground.games.go.goban import BLACK, Goban
from plyground.games.go.ownership import OwnershipMap
from plyground.games.scoring import Item
from tests.games.go_boards import FINISHED, LONE_STONE, SEKI, drawn, marked_dead, play
from tests.games.samples import names, random_game

SCORER = GAME.scorer

NAKADE = """
    . X . o X . X O .
    o o o o X . X O .
    X X X X X . X O .
    . . . . . . X O .
    . . X . . . X O .
    . . . . X . X O .
    . X . . . . X O .
    . . . X . . X O .
    . . . . . . X O .
"""
FALSE_EYE = """
    . o . o X . X O .
    o o o X X . X O .
    X X X X . . X O .
    . . . . . . X O .
    . . X . . . X O .
    . . . . X . X O .
    . X . . . . X O .
    . . . X . . X O .
    . . . . . . X O .
"""
TWO_EYES = """
    . O . O X . X O .
    O O O O X . X O .
    X X X X X . X O .
    . . . . . . X O .
    . . X . . . X O .
    . . . . X . X O .
    . X . . . . X O .
    . . . X . . X O .
    . . . . . . X O .
"""


def turned(picture):
    """The picture under each symmetry of the board, and with the colours swapped."""
    rows = [line.split() for line in picture.strip().splitlines()]
    for _ in range(4):
        rows = [list(row) for row in zip(*reversed(rows), strict=True)]
        for each in (rows, rows[::-1]):
            text = " ".join(" ".join(row) for row in each)
            yield text
            yield text.translate(str.maketrans("XOxo", "OXox"))


@pytest.mark.parametrize(
    "picture",
    [SEKI, LONE_STONE, FINISHED, NAKADE, FALSE_EYE, TWO_EYES],
    ids=["seki", "lone stone", "finished", "nakade", "false eye", "two eyes"],
)
def test_the_dead_stones_however_the_board_is_turned(picture):
    for each in turned(picture):
        assert SCORER.propose(drawn(each)) == marked_dead(each)


@pytest.mark.parametrize(("chinese", "margin"), [(True, -14), (False, -13)])
def test_the_eyes_of_a_seki_count_on_area_and_not_as_territory(chinese, margin):
    position = play(drawn(SEKI, chinese=chinese), "pass pass")
    assert position.outcome() == Outcome(Side.SECOND, margin)
    territory = SCORER.count(position, frozenset()).territory
    eyes = [territory[position.parse_move(name)] for name in ("A9", "C9", "E9")]
    assert eyes == ([Cell.SECOND, Cell.EMPTY, Cell.FIRST] if chinese else [Cell.EMPTY] * 3)


def test_an_unfilled_neutral_point_makes_no_seki():
    position = drawn(
        """
        . X . O .
        X X X O O
        . X O O .
        X X . O O
        . X X O .
        """,
        chinese=False,
    )
    assert SCORER.count(position, frozenset()).items[Item.TERRITORY] == (3, 3)


def test_a_lone_stone_in_the_opponents_area_is_dead():
    position = play(drawn(LONE_STONE, komi=7.5), "pass pass")
    assert position.outcome() == Outcome(Side.FIRST, 1.5)


def test_prisoners_are_the_stones_captured_and_the_dead():
    position = play(drawn(FINISHED, chinese=False, komi=6.5), "A9 pass C9 pass B8 pass pass")
    count = SCORER.count(position, SCORER.propose(position))
    assert names(position, count.dead) == {"J7"}
    assert count.items == {Item.TERRITORY: (22, 19), Item.PRISONERS: (1, 1), Item.KOMI: (0, 6.5)}
    assert count.outcome == position.outcome() == Outcome(Side.SECOND, -3.5)


@pytest.mark.parametrize(
    ("rules", "items"),
    [
        ("chinese", {Item.STONES: (3, 0), Item.HANDICAP: (0, 3)}),
        ("japanese", {Item.PRISONERS: (0, 0)}),
        ("korean", {Item.PRISONERS: (0, 0)}),
    ],
)
def test_only_chinese_rules_give_white_a_point_for_each_handicap_stone(rules, items):
    position = new_game(f"go:handicap=3,komi=0.5,rules={rules}", "pass pass")
    count = SCORER.count(position, frozenset())
    assert count.items == {Item.TERRITORY: (78, 0), Item.KOMI: (0, 0.5), **items}
    assert position.outcome().margin == 77.5


@pytest.mark.parametrize("seed", range(20))
def test_area_is_what_sgfmill_counts_whichever_stones_are_called_dead(seed):
    chance = random.Random(seed)
    *_, position = random_game("go:size=7", seed)
    for _ in range(chance.randrange(len(position.moves))):
        position.undo()
    dead = frozenset(chance.sample(range(49), 10))
    board = boards.Board(7)
    for point, cell in enumerate(position.cells()):
        if cell and point not in dead:
            board.board[point // 7][point % 7] = "b" if cell == Cell.FIRST else "w"
    assert SCORER.count(position, dead).outcome.margin == board.area_score() - 7.5


@pytest.mark.parametrize("spec", ["go:size=7", "go:size=7,rules=korean", "go:size=13,handicap=4"])
def test_the_outcome_is_the_proposed_count_and_depends_only_on_the_game(spec):
    for seed in range(4):
        *_, position = random_game(spec, seed)
        for _ in range(len(position.moves) // 3):
            position.undo()
        while position.to_move:
            assert not SCORER.is_due(position)
            position.play(position.pass_move)
        assert SCORER.is_due(position)
        dead = SCORER.propose(position)
        assert dead == SCORER.propose(position.copy())
        assert position.outcome() == SCORER.count(position, dead).outcome


def test_the_outcome_follows_a_game_that_is_resumed():
    position = play(drawn(FINISHED, chinese=False), "pass pass")
    before = position.outcome().margin
    position.undo()
    position.undo()
    assert position.outcome() is None
    assert play(position, "A1 pass pass").outcome().margin == before - 1


def test_a_toggle_takes_the_whole_group_and_can_be_taken_back():
    position = drawn(FALSE_EYE)
    cell = position.parse_move("A8")
    dead = SCORER.toggled(position, frozenset(), cell)
    assert dead == marked_dead(FALSE_EYE)
    assert SCORER.toggled(position, dead, cell) == frozenset()
    for nothing in (position.parse_move("A1"), -1, position.pass_move):
        assert SCORER.toggled(position, dead, nothing) == dead


def test_stones_come_back_to_life_inside_a_group_that_is_called_dead():
    position = drawn(LONE_STONE)
    dead = SCORER.toggled(position, marked_dead(LONE_STONE), position.parse_move("E5"))
    assert names(position, dead) == {"C3", "C7", *(f"E{row}" for row in range(1, 10))}


def test_the_scorer_takes_only_go():
    with pytest.raises(TypeError, match="game of Go"):
        SCORER.propose(new_game("othello"))


def test_other_threads_run_during_the_playouts():
    # With switching put off, this thread gets the GIL back only when the other gives it up.
    finished = []

    def work():
        finished.append(OwnershipMap(Goban(19, bytes(361)), BLACK).extend(1024))

    thread, interval = threading.Thread(target=work), sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        ran_meanwhile = not finished
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert ran_meanwhile
    assert len(finished) == 1


@pytest.mark.parametrize(
    ("size", "cells", "colour", "playouts", "move", "ko"),
    [
        (20, bytes(400), 1, 1, None, None),
        (3, bytes(8), 1, 1, None, None),
        (2, b"\3\0\0\0", 1, 1, None, None),
        (2, b"\1\1\1\1", 1, 1, None, None),
        (2, bytes(4), 0, 1, None, None),
        (2, bytes(4), 1, 1025, None, None),
        (2, bytes(4), 1, 1, 4, None),
        (2, bytes(4), 1, 1, None, -1),
        (2, b"\1\0\0\0", 1, 1, 0, None),
        (2, b"\0\2\2\0", 1, 1, 0, None),
    ],
)
def test_the_playouts_refuse_what_they_cannot_play(size, cells, colour, playouts, move, ko):
    with pytest.raises(ValueError, match=r"no such|liberties|suicide"):
        OwnershipMap(Goban(size, cells), colour, move, ko).extend(playouts)
