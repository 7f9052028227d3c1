"""Dead stones and the count."""

import random
import sys
import threading

import pytest
from sgfmill import boards

from plyground import Cell, Outcome, Side, StopFlag, new_game
from plyground.games.go import GAME
from plyground.games.go.goban import BLACK, Goban
from plyground.games.go.ownership import OwnershipMap
from plyground.games.scoring import Assessment, Item, Status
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
    position = play(drawn(SEKI, rules="chinese" if chinese else "japanese"), "pass pass")
    assert position.outcome() == Outcome(Side.SECOND, margin)
    territory = SCORER.count(position, frozenset()).territory
    eyes = [territory[position.parse_move(name)] for name in ("A9", "C9", "E9")]
    assert eyes == ([Cell.SECOND, Cell.EMPTY, Cell.FIRST] if chinese else [Cell.EMPTY] * 3)


BENT_FOUR = """
    O O . x O . O X .
    O x x x O . O X .
    . x O O O O . X .
    x x O . . O X X .
    O O O . O O X . .
    . . O O X X X . .
    O O O X X . . . .
    X X X X . . . . .
    . . . . . . . . .
"""
STRAIGHT_THREE = TWO_EYES.replace(". O . O X", ". . . O X")
SHARED_LIBERTIES = """
    O . X O . O . O X
    O . X O O O O O X
    O O X O . O . O X
    X X O O O O O O X
    X X X X X X X X X
    . . . . . . . . .
    . . . . . . . . .
    . . X . . . X . .
    . . . . . . . . .
"""


@pytest.mark.parametrize("rules", ["japanese", "korean", "chinese"])
def test_the_bent_four_in_the_corner_is_dead_but_only_territory_rules_settle_that(rules):
    for each in list(turned(BENT_FOUR))[::3]:
        found = SCORER.assess(drawn(each, rules=rules))
        assert found.dead == marked_dead(each)
        assert found.unsettled == (found.dead if rules == "chinese" else frozenset())


def test_a_seki_with_no_eyes_is_left_standing():
    for each in turned(SHARED_LIBERTIES):
        assert SCORER.assess(drawn(each, rules="japanese")) == Assessment()


NAKADE_SEKI = """
    O O O O O O O . X
    O . X X X . O . X
    O O O O O O O . X
    X X X X X X X X X
    X X X X X X X X X
    X . X . X X X X X
    X X X X X X X X X
    O O O O O O O O O
    . O . O . O . O .
"""


def test_stones_that_it_would_be_fatal_to_capture_are_in_seki():
    position = drawn(NAKADE_SEKI, rules="japanese", white_starts=True)
    assert SCORER.assess(position) == Assessment()
    verdict = SCORER.read(position, position.parse_move("C8"), StopFlag())
    assert (verdict.is_dead, verdict.captors) == (False, Status.SEKI)
    assert SCORER.cleanup_move(SCORER.disputed(position, frozenset(range(81))), StopFlag()) is None


def test_a_group_that_can_still_get_a_ko_is_unsettled_and_its_line_starts_the_ko():
    rows = ".X.OOX.X. .OOOOXXXX OOOXXX.X." + "X" * 18 + "OOOOOOOOO ......... .O.O.O.O. ........."
    position = drawn(" ".join(rows), rules="japanese")
    stone = position.parse_move("C8")
    assert stone in SCORER.assess(position).unsettled
    reading = SCORER.read(position, stone, StopFlag()).readings[Side.SECOND]
    assert (reading.status, position.format_move(reading.line[0])) == (Status.KO, "A9")


def test_a_group_that_lives_or_dies_by_the_next_move_is_unsettled():
    position = drawn(STRAIGHT_THREE)
    assert names(position, SCORER.assess(position).unsettled) == {"A8", "B8", "C8", "D8", "D9"}
    for picture in (SEKI, FINISHED, NAKADE, TWO_EYES):
        assert not SCORER.assess(drawn(picture)).unsettled


def test_a_point_that_must_be_connected_is_no_territory():
    picture = """
        . X . O . O . O .
        X X X X O O . O .
        . . . X O . . O .
        . . . X O . . . .
        . . . X O . O . .
        . . . X O . . . .
        . . . X O . O . .
        . . . X O . . . .
        . . . X O . . . .
    """
    position = drawn(picture, rules="japanese")
    territory = SCORER.count(position, frozenset()).territory
    owners = [territory[position.parse_move(name)] for name in ("A9", "E9", "G9")]
    assert owners == [Cell.FIRST, Cell.EMPTY, Cell.SECOND]


def test_under_tromp_taylor_rules_every_stone_is_alive():
    position = play(drawn(LONE_STONE, rules="tromp-taylor", komi=7.5), "pass pass")
    assert position.outcome() == position.raw_outcome() == Outcome(Side.SECOND, -33.5)
    assert SCORER.toggled(position, frozenset(), 0) == frozenset()


@pytest.mark.parametrize("handicap", [0, 3])
@pytest.mark.parametrize("seed", range(4))
def test_aga_area_is_territory_and_prisoners_with_the_pass_stones(seed, handicap):
    *_, position = random_game(f"go:size=7,rules=aga,handicap={handicap}", seed)
    count, (black, white) = SCORER.count(position, frozenset()), position.counts()
    territory = count.territory.count(Cell.FIRST) - count.territory.count(Cell.SECOND)
    assert count.outcome.margin == territory + black - white - 7.5


def test_an_unfilled_neutral_point_makes_no_seki():
    position = drawn(
        """
        . X . O .
        X X X O O
        . X O O .
        X X . O O
        . X X O .
        """,
        rules="japanese",
    )
    assert SCORER.count(position, frozenset()).items[Item.TERRITORY] == (3, 3)


def test_a_lone_stone_in_the_opponents_area_is_dead():
    position = play(drawn(LONE_STONE, komi=7.5), "pass pass")
    assert position.outcome() == Outcome(Side.FIRST, 1.5)


def test_prisoners_are_the_stones_captured_and_the_dead():
    position = play(drawn(FINISHED, rules="japanese", komi=6.5), "A9 pass C9 pass B8 pass pass")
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
        ("aga", {Item.STONES: (3, 0), Item.HANDICAP: (0, 2)}),
        ("nz", {Item.STONES: (3, 0)}),
        ("tromp-taylor", {Item.STONES: (3, 0)}),
    ],
)
def test_what_white_gets_for_handicap_stones(rules, items):
    position = new_game(f"go:handicap=3,komi=0.5,rules={rules}", "pass pass")
    if position.to_move:
        position.play(position.pass_move)
    count = SCORER.count(position, frozenset())
    assert count.items == {Item.TERRITORY: (78, 0), Item.KOMI: (0, 0.5), **items}
    assert position.outcome().margin == 77.5 + {"aga": 1, "nz": 3, "tromp-taylor": 3}.get(rules, 0)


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
    position = play(drawn(FINISHED, rules="japanese"), "pass pass")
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
