"""The exact local search, against brute force and against the shapes of the books."""

import os
import random

import pytest

from plyground import Side, StopFlag
from plyground.games.go import GAME
from plyground.games.go.goban import BLACK, EMPTY, WHITE, Goban
from plyground.games.go.life_and_death import NO_HORIZON, Problem, Reader
from plyground.games.go.local_search import LocalSearch
from plyground.games.scoring import Status
from tests.games.brute_force import Region
from tests.games.go_boards import drawn, in_corner, marked_dead
from tests.games.samples import random_positions

ALIVE, SEKI, KO, DEAD = Status.ALIVE, Status.SEKI, Status.KO, Status.DEAD
ESCAPES, UNKNOWN = Status.ESCAPES, Status.UNKNOWN
CASES = int(os.environ.get("LIFE_CASES", 400))
NODES = 500_000
REGIONS = {
    "whole board": "? ? ?  ? o ?  ? ? ?",
    "corner": "? ? ? ? X  ? ? o X X  ? ? X X .  X X X X X  X X X . X",
    "side": """
        ? ? ? ? ? X X
        ? O O o ? ? X
        X X X X X X X
        X X X X X X X
        X X X X X X X
        X . X X X . X
        X X X X X X X
    """,
}


def problem(picture, **options):
    """The small `o` is the target, and Black's chains with four liberties or more are the wall."""
    goban = drawn(picture).sheet().goban
    walls = (c for c in goban.chains if goban.colour_of(c) == BLACK and len(goban.liberties(c)) > 3)
    safe = options.pop("safe", frozenset().union(*walls))
    return Problem(goban, max(marked_dead(picture)), safe, **options)


def statuses(picture, **options):
    """The status if Black, who attacks, moves first, and if White does."""
    reader = Reader(problem(picture, **options))
    return tuple(reader.read(colour, NODES).status for colour in (BLACK, WHITE))


@pytest.mark.parametrize(
    ("name", "suicide"), [*((name, False) for name in REGIONS), ("corner", True)]
)
def test_small_regions_agree_with_brute_force(name, suicide):
    region, winners = Region(REGIONS[name], suicide), set()
    captures = {master: region.captures(master) for master in (EMPTY, BLACK, WHITE)}
    chance = random.Random(1)
    with_ko = [state[0] for state in sorted(captures[BLACK] - captures[WHITE], key=str)]
    for board in chance.choices(region.boards, k=CASES) + with_ko[:: 1 + 4 * len(with_ko) // CASES]:
        goban = Goban(region.size, board)
        search = LocalSearch(goban, region.target, (), suicide, StopFlag())
        for colour in (BLACK, WHITE):
            for master in chance.sample(list(captures), 3):
                found = search.prove(colour, master, None, NO_HORIZON, None, NODES).winner
                right = BLACK if (board, colour, None) in captures[master] else WHITE
                assert found == right, (board, colour, master)
                winners.add((found, master))
    assert len(winners) == 6


SHAPES = {
    "straight three": (". . . o X/o o o o X/X X X X X", DEAD, ALIVE),
    "bent three": (". . o X/. o o X/o o X X/X X X", DEAD, ALIVE),
    "straight four": (". . . . o X/o o o o o X/X X X X X X", ALIVE, ALIVE),
    "bent four": ("X o . . . o X/X o . o o o X/X o o o X X X/X X X X X", ALIVE, ALIVE),
    "bent four in the corner": (". . . o X/. o o o X/o o X X X/X X X", KO, ALIVE),
    "square four": (". . o X/. . o X/o o o X/X X X X", DEAD, DEAD),
    "pyramid four": ("X o . . . o X/X o o . o o X/X X o o o X X/. X X X X X", DEAD, ALIVE),
    "bulky five": ("X o . . . o X/X o . . o o X/X o o o o X X/X X X X X X", DEAD, ALIVE),
    "crossed five": (
        ". X X X X X/X X o o o X X/X o o . o o X/X o . . . o X/"
        "X o o . o o X/X X o o o X X/. X X X X X",
        DEAD,
        ALIVE,
    ),
    "rabbity six": (
        "X X X X X X/X o o o o X X/X o . . o o X/X o . . . o X/"
        "X o o . o o X/X X o o o X X/. X X X X X",
        DEAD,
        ALIVE,
    ),
    "rectangular six": ("X o . . . o X/X o . . . o X/X o o o o o X/X X X X X X X", ALIVE, ALIVE),
    "six in the corner": (". . . o X/. . . o X/o o o o X/X X X X X", DEAD, ALIVE),
    "the same, one liberty": (". . . o . X/. . . o X X/o o o o X/X X X X X", KO, ALIVE),
    "the same, two liberties": (". . . o . X/. . . o . X/o o o o X X/X X X X X", ALIVE, ALIVE),
    "L group": (". . . . . X/. . . o X X/. o o o X/. X X X X/X X", DEAD, DEAD),
    "L group with a leg": (". . . o . X/. . . o X X/. o o o X/. X X X X/X X", DEAD, ALIVE),
    "comb": ("X . o . . . o . X/X X o . . . o X X/. X X o o o X X/. . X X X X X", ALIVE, ALIVE),
    "six die": ("X . . . . . . . . X/X X o o o o o o X X/. X X X X X X X X X", DEAD, DEAD),
    "seven": ("X . . . . . . . . . X/X X o o o o o o o X X/. X X X X X X X X X X", DEAD, ALIVE),
    "eight live": ("/X X o o o o o o o o X X/. X X X X X X X X X X", ALIVE, ALIVE),
    "seki": (". X X X . o X/o o o o o o X/X X X X X X X", SEKI, SEKI),
    "false eye": (". o . o X/o o o X X/X X X X", DEAD, DEAD),
}


@pytest.mark.parametrize("name", SHAPES)
def test_classic_shapes(name):
    rows, *expected = SHAPES[name]
    assert statuses(in_corner(rows, 13)) == tuple(expected)


def played_out(picture, colour=BLACK):
    """The reading of an open position with no assumptions, and the board at the end of its line."""
    position, task = (
        drawn(picture, white_starts=colour == WHITE),
        problem(picture, safe=frozenset()),
    )
    reading = Reader(task).read(colour, NODES)
    for move in reading.line:
        position.play(move)
    assert not reading.assumes_safe
    assert (position.cells()[task.target] == WHITE) == (reading.status is not DEAD)
    return reading


LADDER = "//. . . X/. . X o X/. . X"


def test_a_ladder_runs_across_the_board():
    reading = played_out(in_corner(LADDER, 19), WHITE)
    assert reading.status is DEAD
    assert len(reading.line) > 50


def test_a_stone_far_away_breaks_a_ladder():
    reading = played_out(in_corner(LADDER + "/" * 11 + ". " * 14 + "O O", 19), WHITE)
    assert (reading.status, reading.liberties) == (ESCAPES, 3)


def test_a_net_catches_a_stone_without_an_atari():
    breaker = "///. . . . . . . . O O/. . . . . . . . O O"
    reading = played_out(in_corner("///. . . X X/. . X o/. . X" + breaker, 13))
    assert (reading.status, divmod(reading.line[0], 13)) == (DEAD, (5, 4))


def test_a_throw_in_captures_by_snapback():
    reading = played_out(in_corner(". . o X/O o o X/X X X X", 9))
    assert (reading.status, len(reading.line)) == (DEAD, 3)


@pytest.mark.parametrize(("colour", "status"), [(BLACK, DEAD), (WHITE, ALIVE)])
def test_an_even_race_goes_to_the_side_that_starts(colour, status):
    rows = "X . o X . O/X . o X . O/X . o X . O/X X X O O O/. . X O/. . X O"
    goban = drawn(picture := in_corner(rows, 9)).sheet().goban
    outside = frozenset().union(*(c for c in goban.chains if len(goban.liberties(c)) > 3))
    assert Reader(problem(picture, safe=outside)).read(colour, NODES).status is status


@pytest.mark.parametrize("seed", range(6))
def test_no_move_anywhere_on_the_board_saves_a_chain_that_is_proven_dead(seed):
    position, proofs = random_positions("go:size=7", 2 * seed + 1)[-1], 0
    while len(position.moves) < 30:
        position.play(random.Random(seed).choice(position.legal_moves()[:-1]))
    goban, colour = position.sheet().goban, 1 + (position.to_move is Side.SECOND)
    for chain in (each for each in goban.chains if goban.colour_of(each) == colour):
        if Reader(Problem(goban, min(chain))).read(colour, 5000).status is not DEAD:
            continue
        proofs += 1
        for move in position.legal_moves():
            position.play(move)
            reader = Reader(Problem(position.sheet().goban, min(chain)))
            assert reader.read(3 - colour, 20_000, position.ko).status in (DEAD, UNKNOWN)
            position.undo()
    assert proofs or seed


def test_a_spent_budget_or_a_stop_gives_unknown():
    task, stop = problem(in_corner(SHAPES["L group"][0], 13)), StopFlag()
    assert Reader(task).read(WHITE, 50).status is UNKNOWN
    stop.set()
    assert Reader(task, stop).read(WHITE, NODES).status is UNKNOWN


def test_the_scorer_reads_a_group_for_both_sides_with_the_vital_point_first():
    position = drawn(in_corner(SHAPES["straight three"][0], 9))
    verdict = GAME.scorer.read(position, position.parse_move("A8"), StopFlag())
    assert len(verdict.stones) == 5
    found = [
        (each.status, position.format_move(each.line[0])) for each in verdict.readings.values()
    ]
    assert found == [(DEAD, "B9"), (ALIVE, "B9")]


@pytest.mark.parametrize(
    ("target", "safe", "question"),
    [
        (1, (), (BLACK, EMPTY, None, 4, None, 1)),
        (9, (), (BLACK, EMPTY, None, 4, None, 1)),
        (0, (-1,), (BLACK, EMPTY, None, 4, None, 1)),
        (0, (), (3, EMPTY, None, 4, None, 1)),
        (0, (), (BLACK, 3, None, 4, None, 1)),
        (0, (), (BLACK, EMPTY, 0, 4, None, 1)),
        (0, (), (BLACK, EMPTY, None, 0, None, 1)),
        (0, (), (BLACK, EMPTY, None, 4, [9], 1)),
    ],
)
def test_the_search_refuses_what_it_cannot_read(target, safe, question):
    with pytest.raises(ValueError, match="there is no such"):
        LocalSearch(Goban(3, b"\2" + bytes(8)), target, safe, False, StopFlag()).prove(*question)
