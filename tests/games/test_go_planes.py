"""What a network is shown of a board of Go."""

from array import array

import pytest
from sgfmill.boards import Board

from plyground import Cell, Side, new_game
from plyground.games.go.goban import Goban
from plyground.games.knowledge import knowledge_of, observe, playout
from plyground.games.rng import Rng
from tests.games.go_boards import drawn
from tests.games.samples import random_game

# The order is part of every stored network.
PLANES = (
    *("board", "own", "enemy", "one", "two", "three", "four", "large", "doomed", "safe"),
    *("forbidden", "captures", "escapes", "catches", "own tight", "own two", "enemy tight"),
    *("enemy two", "eye", "own space", "enemy space", "last", "second last", "third last"),
)
LADDER = """
    . O . O X . . . .
    O O O O X . . . .
    X X X X X . . . .
    . . . . . . . . .
    . . . . . X . . .
    . . . . X O . . .
    . . . . . . X . .
    . . . . . . . . .
    . . . . . . . . .
"""


def planes(position):
    marks = array("I", observe(position)[0])
    assert max(marks) < 1 << knowledge_of(position).input_spec.planes == 1 << len(PLANES)
    return {
        name: {cell for cell, mark in enumerate(marks) if mark >> bit & 1}
        for bit, name in enumerate(PLANES)
    }


def named(position, plane):
    return {position.format_move(cell) for cell in planes(position)[plane]}


@pytest.mark.parametrize("seed", range(12))
def test_stones_liberties_and_captures_agree_with_other_boards(seed):
    position, theirs = new_game("go"), Board(9)
    for move in playout(position, Rng(seed))[0][: 20 + 6 * seed]:
        if position.why_illegal(move) or move == position.pass_move:
            break
        theirs.play(*divmod(move, 9), "b" if position.to_move is Side.FIRST else "w")
        position.play(move)
    before, seen = position.key, planes(position)
    own = "b" if position.to_move is Side.FIRST else "w"
    stones = {9 * row + col: colour for colour, (row, col) in theirs.list_occupied_points()}
    assert seen["own"] == {cell for cell in stones if stones[cell] == own}
    assert seen["enemy"] == set(stones) - seen["own"]
    goban = Goban(9, position.cells())
    for count, name in enumerate(("one", "two", "three", "four"), start=1):
        chains = [chain for chain in goban.chains if len(goban.liberties(chain)) == count]
        assert seen[name] == set().union(*chains)
    assert seen["large"] == set().union(*(chain for chain in goban.chains if len(chain) >= 4))
    assert seen["forbidden"] == set(range(81)) - set(stones) - set(position.legal_moves())
    for cell in set(position.legal_moves()) - {81}:
        after = theirs.copy()
        after.play(*divmod(cell, 9), own)
        assert (cell in seen["captures"]) == (len(after.list_occupied_points()) <= len(stones))
    assert [*seen["last"], *seen["second last"], *seen["third last"]] == position.moves[:-4:-1]
    assert (position.key, planes(position)) == (before, seen)


def test_ladders_eyes_and_safe_groups():
    position = drawn(LADDER)
    assert named(position, "doomed") == {"F4"}
    assert set() < named(position, "catches") <= {"G4", "F3"}
    assert named(position, "safe") == {"B9", "D9", "A8", "B8", "C8", "D8"}
    for plane in ("eye", "enemy space", "forbidden"):
        assert named(position, plane) == {"A9", "C9"}
    assert named(drawn(LADDER, white_starts=True), "own space") == {"A9", "C9"}


@pytest.mark.parametrize(
    ("game", "moves", "scalars"),
    [
        ("go", "", (-7.5, -0.5, 0, 0)),
        ("go", "E5", (7.5, 0.5, 0, 0)),
        ("go:komi=7", "pass", (7, 0, 0, 1)),
        ("go:komi=0.5,handicap=2", "", (2.5, -0.5, 0, 0)),
        ("go:komi=6.5,rules=japanese", "E5", (7.5, 0, 1, 0)),
        ("go:komi=6.5,rules=japanese", "E5 C3", (-6.5, 0, 1, 0)),
    ],
)
def test_the_scalars_are_for_the_side_to_move(game, moves, scalars):
    assert observe(new_game(game, moves))[1] == scalars


@pytest.mark.parametrize("game", ["isolation:rows=3,cols=4", "othello", "tictactoe"])
def test_other_games_get_their_planes_from_their_cells(game):
    for position in random_game(game, 1):
        if side := position.to_move:
            planes, scalars = observe(position)
            bits = {Cell.EMPTY: 1, Cell.of(side): 2, Cell.of(side.other): 4, Cell.BLOCKED: 8}
            legal, cells = position.legal_moves(), enumerate(position.cells())
            assert list(array("I", planes)) == [bits[c] + 16 * (i in legal) for i, c in cells]
            assert scalars == (0, side.sign < 0)
