import random

import pytest

from plyground import Cell, Illegal, Outcome, Position, Side, SpecError, new_game
from plyground.games import parse_game
from plyground.games.go.position import Go
from plyground.games.knowledge import playout, sensible_moves
from plyground.games.rng import Rng
from plyground.search.perft import perft
from tests.games.go_boards import SEKI, after_stone, drawn, play
from tests.games.samples import names


def why(position: Position, move: str) -> Illegal | None:
    return position.why_illegal(position.parse_move(move))


def stones(position: Position, colour: Cell) -> set[str]:
    return names(position, [i for i, cell in enumerate(position.cells()) if cell == colour])


def test_perft():
    assert [perft(new_game("go"), depth) for depth in (1, 2, 3)] == [82, 6643, 531522]


def test_coordinates_are_those_of_gtp():
    position = new_game("go:size=19")
    assert [position.format_move(move) for move in (0, 8, 18, 342)] == ["A19", "J19", "T19", "A1"]


def test_one_stone_captures_several_chains():
    position = drawn("""
        . . . . .
        . . . . .
        . . X . .
        X X O X X
        O O . O O
    """)
    play(position, "C1")
    assert stones(position, Cell.SECOND) == set()
    assert position.counts() == (5, 0)


def test_suicide_is_illegal_for_a_stone_and_for_a_chain():
    position = drawn("""
        . O . . .
        O . . . .
        . . . . .
        . . O O O
        . O X X .
    """)
    assert why(position, "A5") is why(position, "E1") is Illegal.SUICIDE
    assert why(position, "B5") is Illegal.OCCUPIED


@pytest.mark.parametrize("superko", [True, False])
def test_a_ko_may_be_retaken_only_after_a_move_elsewhere(superko):
    picture = """
        . . . . .
        . X O . .
        X O . O .
        . X O . .
        . . . . .
    """
    position = play(drawn(picture, rules="chinese" if superko else "japanese"), "C3")
    assert why(position, "B3") is Illegal.KO
    assert why(play(position, "E5 E1"), "B3") is None


@pytest.mark.parametrize("rules", ["chinese", "japanese", "korean"])
def test_a_snapback_is_no_ko(rules):
    position = new_game(f"go:rules={rules}", "A2 A3 B2 B3 C2 C3 C1 D2 pass D1 pass B1 A1")
    assert play(position, "B1").counts() == (1, 5)


def test_an_undone_position_is_not_a_repetition():
    position = new_game("go", "A2 A1 B1")
    position.undo()
    assert play(position, "B1").counts() == (1, 0)


TRIPLE_KO = """
    . X O . . . X O .
    X O . O . X . X O
    . X O . . . X O .
    . . . . . . . . .
    . X O . . . . . .
    X O . O . . . . .
    . X O . . . . . .
    . . . . . . . . .
    . . . . . . . . .
"""
ALL_BUT_ONE_OF_THE_CYCLE = "C8 G8 C4 B8 H8"


def test_superko_forbids_closing_a_cycle():
    assert why(play(drawn(TRIPLE_KO), ALL_BUT_ONE_OF_THE_CYCLE), "B4") is Illegal.SUPERKO


def test_without_superko_a_cycle_is_a_draw():
    position = play(drawn(TRIPLE_KO, rules="japanese"), ALL_BUT_ONE_OF_THE_CYCLE + " B4")
    assert position.outcome() == Outcome(None)
    position.undo()
    assert position.to_move is Side.SECOND


def test_only_two_passes_in_a_row_end_the_game():
    assert new_game("go", "pass E5 pass").outcome() is None
    assert new_game("go", "pass pass").outcome() == Outcome(Side.SECOND, -7.5)
    assert new_game("go:komi=0", "pass pass").outcome() == Outcome(None, 0)
    assert new_game("go", "E5 pass pass").outcome() == Outcome(Side.FIRST, 73.5)


def test_area_counts_stones_and_regions_that_touch_one_colour():
    seki = drawn(SEKI)
    assert play(seki, "pass pass").outcome() == Outcome(Side.SECOND, -14)


@pytest.mark.parametrize(
    ("size", "handicap", "expected"),
    [
        (19, 2, "D4 Q16"),
        (19, 3, "D4 Q16 D16"),
        (19, 4, "D4 Q16 D16 Q4"),
        (19, 5, "D4 Q16 D16 Q4 K10"),
        (19, 6, "D4 Q16 D16 Q4 D10 Q10"),
        (19, 7, "D4 Q16 D16 Q4 D10 Q10 K10"),
        (19, 8, "D4 Q16 D16 Q4 D10 Q10 K4 K16"),
        (19, 9, "D4 Q16 D16 Q4 D10 Q10 K4 K16 K10"),
        (9, 5, "C3 G7 C7 G3 E5"),
    ],
)
def test_handicap_stones_stand_where_gtp_puts_them(size, handicap, expected):
    position = new_game(f"go:size={size},handicap={handicap}")
    assert stones(position, Cell.FIRST) == set(expected.split())
    assert position.to_move is Side.SECOND


@pytest.mark.parametrize("spec", ["go:size=5,handicap=2", "go:size=8,handicap=5"])
def test_a_handicap_must_fit_the_board(spec):
    with pytest.raises(SpecError, match="handicap must be at most"):
        new_game(spec)


def test_neither_playouts_nor_sensible_moves_fill_an_eye():
    position = drawn("""
        . X . X X
        X X X X X
        X X X X X
        O O O O O
        O . O . O
    """)
    assert sensible_moves(position) == [position.pass_move]
    assert playout(position, Rng(1)) == ([position.pass_move] * 2, Side.FIRST)


def test_a_false_eye_may_be_filled():
    position = drawn("""
        . X . . .
        X O . . .
        . . . . .
        . . . . .
        . . . . .
    """)
    assert "A5" in names(position, sensible_moves(position))


def test_the_evaluation_likes_the_centre_and_captures():
    assert new_game("go", "E5").evaluation() > new_game("go", "A1").evaluation()
    assert new_game("go", "A2 A1 B1").evaluation() > new_game("go", "A2 E5 B1").evaluation()


@pytest.mark.parametrize("rules", ["chinese", "aga", "nz", "tromp-taylor"])
@pytest.mark.parametrize("size", [2, 3, 5])
def test_long_games_with_undos_agree_with_a_flood_fill_and_a_list_of_boards(size, rules):
    chance, suicide = random.Random(size), rules in ("nz", "tromp-taylor")
    position = Go(parse_game(f"go:rules={rules}"), size, 0, (), (), False)
    boards, suicides = [position.cells()], 0
    for _ in range(1500):
        has_passed = position.moves[-2:] == [position.pass_move] * 2
        if has_passed or (position.moves and chance.random() < 0.25):
            position.undo()
            boards.pop()
            assert position.cells() == boards[-1]
            continue
        board, colour = boards[-1], Cell.of(position.to_move)
        empty = [cell for cell in range(size * size) if board[cell] == Cell.EMPTY]
        results = {cell: after_stone(board, size, cell, colour, suicide) for cell in empty}
        seen = boards[-2::-2] if rules in ("aga", "nz") else boards
        legal = [cell for cell, after in results.items() if after and after not in seen]
        assert position.legal_moves() == [*legal, position.pass_move]
        position.play(move := chance.choice(position.legal_moves()))
        boards.append(results.get(move, board))
        assert position.cells() == boards[-1]
        suicides += move in results and boards[-1][move] == Cell.EMPTY
    assert bool(suicides) == suicide or size == 2


def test_a_suicide_gives_up_its_stones_but_a_lone_one_stays_illegal():
    picture = ". O . . .  O . . . .  . . . . .  . . O O O  . O X X ."
    position = drawn(picture, rules="nz")
    assert why(position, "A5") is Illegal.SUICIDE
    assert position.parse_move("E1") not in sensible_moves(position)
    assert stones(play(position, "E1"), Cell.FIRST) == set()
    assert position.counts() == (0, 3)


def test_under_aga_rules_a_pass_costs_a_stone_and_white_passes_last():
    assert new_game("go:rules=aga", "pass pass").to_move is None
    position = new_game("go:rules=aga", "E5 pass pass")
    assert (position.to_move, position.outcome()) == (Side.SECOND, None)
    assert position.legal_moves() == [position.pass_move]
    assert why(position, "A1") is Illegal.GAME_OVER
    assert play(position, "pass").to_move is None
    assert position.counts() == (2, 1)
