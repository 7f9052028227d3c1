import pytest

from plyground import Cell, Illegal, Outcome, Position, Side, SpecError, new_game
from plyground.search.perft import perft
from tests.games.samples import names


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("rows=2,cols=3,blocked=c2", [5, 20, 52, 84, 63, 0]),
        ("variant=queen", [25, 600, 7080, 77248, 728008, 6315472, 50681088]),
        ("variant=crater", [25, 600, 7080, 69140, 410400, 2173400, 9961608]),
        ("variant=knight", [25, 600, 2208, 7712, 24160, 73248, 190528]),
        ("rows=7,cols=7", [49, 2352, 43344, 761344, 11823120]),
        ("rows=7,cols=7,variant=crater", [49, 2352, 43344, 697208, 6121616, 49858108]),
        ("rows=7,cols=7,variant=knight", [49, 2352, 11280, 52672, 232416, 999456]),
    ],
)
def test_perft(keys, expected):
    position = new_game(f"isolation:{keys}")
    assert [perft(position, depth + 1) for depth in range(len(expected))] == expected


def blocked(position: Position) -> set[str]:
    return names(position, [i for i, cell in enumerate(position.cells()) if cell == Cell.BLOCKED])


@pytest.mark.parametrize(
    ("moves", "expected"),
    [("c3 e5", ""), ("a1 e5 b2", "a1"), ("a1 d3 c3", "a1 c2 b3 c4"), ("a1 e5 e1", "a1 d1 e2")],
)
def test_only_a_long_move_makes_a_crater_and_it_spares_pieces(moves, expected):
    assert blocked(new_game("isolation:variant=crater", moves)) == set(expected.split())


@pytest.mark.parametrize(
    ("variant", "move", "reason"),
    [
        ("queen", "c1", Illegal.OCCUPIED),
        ("queen", "a3", Illegal.BLOCKED),
        ("queen", "d1", Illegal.PATH_BLOCKED),
        ("queen", "a4", Illegal.PATH_BLOCKED),
        ("queen", "b3", Illegal.NOT_IN_LINE),
        ("queen", "pass", Illegal.NO_PASS),
        ("knight", "b2", Illegal.NOT_A_JUMP),
        ("knight", "b3", None),
    ],
)
def test_an_illegal_move_says_why(variant, move, reason):
    position = new_game(f"isolation:variant={variant},blocked=a3", "a1 c1")
    assert position.why_illegal(position.parse_move(move)) is reason


def test_the_side_that_cannot_move_loses():
    assert new_game("isolation:rows=2,cols=2", "a1 b1 a2 b2").outcome() == Outcome(Side.SECOND)


def test_moves_reach_the_far_corner_of_the_largest_board():
    position = new_game("isolation:rows=10,cols=10", "j10 b1")
    assert len(position.legal_moves()) == 27
    assert {"a1", "j1", "a10"} <= names(position, position.legal_moves())


def test_the_evaluation_is_the_lead_in_moves():
    assert new_game("isolation", "c3 b1").evaluation() == 16 - 12


@pytest.mark.parametrize(
    ("cells", "cause"),
    [("z9", "not a move"), ("pass", "takes cells"), ("a1+a2+b1", "leave a free cell")],
)
def test_bad_blocked_cells_name_the_cause(cells, cause):
    with pytest.raises(SpecError, match=cause):
        new_game(f"isolation:rows=2,cols=2,blocked={cells}")
