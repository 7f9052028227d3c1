"""Each game's reasons, on positions whose point is plain to see."""

import pytest

from plyground import Side, StopFlag, new_game
from plyground.games.arranging import arranged, cells_in
from plyground.games.coaching import Line, after
from plyground.teaching.advice import Adviser, area_around

FIVE = "tictactoe:rows=15,cols=15,k=5"


def said(position, played, better, result=None, best=None, plies=None):
    lines = [tuple(map(position.parse_move, each.split())) for each in (played, better)]
    played, better = Line(lines[0], result, plies), Line(lines[1], best)
    reason = position.game.tutor.why_bad(position, played, better, StopFlag())
    if reason is not None:
        after(position, *reason.line)
    return reason and str(reason.note)


def go_board(rows):
    start = new_game(f"go:size={len(rows.split())}")
    return arranged(start, cells_in("\n".join(rows.split()), start), Side.FIRST)


@pytest.mark.parametrize(
    ("game", "moves", "played", "better", "words"),
    [
        ("tictactoe", "a1 b2 b1 c2", "a3", "c1", "won at once on c1"),
        ("tictactoe", "a1 b2 b1", "a3", "c1", "does not block the threat on c1"),
        ("tictactoe", "a1 b2 c3", "c1", "b1", "allows a fork on a3"),
        ("tictactoe", "a1 b1 b2 c3", "c1", "a2", "misses a fork on a"),
        ("tictactoe", "a1", "b1", "b2", "allows a winning series"),
        (FIVE, "h8 a1 i8 a3 j8", "a5", "g8", "allows a fork on g8"),
        ("gomoku", "h8 a1 i8", "a3 g8", "g8", "attack with an open three on G8"),
        ("gomoku", "h8 a1 i8 a3 j9 a7 j10", "a9 j8", "j8", "two open threes at once on J8"),
        ("gomoku", "h8 a1 i8 a3", "o1 g8", "k8", "misses an attack with an open three on K8"),
        ("gomoku", "h8 a1 i8", "a3 c12", "g8", "an open two, which G8 would block"),
        ("gomoku", "h8 a1 j10 a3", "o1 c12", "h10", "fewer open twos than H10"),
        ("isolation", "c3 e5", "a1 b5", "a3 e1", "nearer to the opponent: 11 against 6"),
        ("othello", "d3 c3 b3", "b2", "c5", "next to the empty corner a1|gives up a corner in 2"),
        ("othello", "d3 c3 b3 b2 f5 a3", "c4", "a1", "could have taken the corner a1"),
        ("go", "E5 E6 A9 D5 A8 F5", "J1 E4", "E4 E3", "chain at E5 can now be captured"),
        ("go", "E5 C5", "J1 G5", "C4 B4", "first line"),
    ],
)
def test_a_bad_move_gets_its_reason(game, moves, played, better, words):
    text = said(new_game(game, moves), played, better)
    assert any(each in text for each in words.split("|")), text


def test_a_move_with_nothing_to_check_gets_no_reason():
    assert said(new_game("tictactoe"), "b1 b2", "b2 a1") is None
    assert said(new_game("othello"), "f5 d6", "d3 c5") is None
    assert said(new_game("go"), "C3 G7", "E5 C5") is None


def test_a_wall_is_counted_on_both_sides():
    position = new_game("isolation:rows=4,cols=4,blocked=c1+c2+c3", "c4 b2")
    assert said(position, "d3 b3", "b4 a3") == "its room is walled in: 3 cells against 7"


def test_an_exact_loss_in_othello_is_named():
    text = said(new_game("othello", "f5 d6"), "c5 f4", "c3 d3", result=-12, best=2)
    assert text == "it loses the game by 12 discs against the best play"


def test_a_group_that_needs_one_move_dies_or_could_have_been_killed():
    rows = "......... " * 4 + "...OO.XX. ......... {0}{0}{0}{0}{0}.... "
    rows += "{1}{1}{1}{1}{0}.... ...{1}{0}...."
    own, theirs = go_board(rows.format("O", "X")), go_board(rows.format("X", "O"))
    assert "A2 can now be captured, starting with B1" in said(own, "G7 B1", "B1 G7")
    assert "A2 could have been captured, starting with B1" in said(theirs, "G7 B1", "B1 G7")


def test_a_move_inside_ones_own_territory_is_named():
    board = go_board("..X.O.... " * 9)
    assert said(board, "A4 D4", "D4 D5") == "it is played inside its own territory"


def test_the_coach_shows_the_punishing_reply_and_lets_a_good_move_pass():
    stop = StopFlag()
    position = new_game("tictactoe", "a1 b2 b1")
    found = Adviser(position).criticize(position, 6, 1, stop)
    assert found.line == (6, 2)
    assert Adviser(position).criticize(position, 2, 10, stop) is None


@pytest.mark.parametrize("game", ["go:size=19", "othello", "isolation:rows=3,cols=7", "tictactoe"])
def test_the_area_of_a_hint_holds_its_move_and_less_than_half_of_the_board(game):
    board = new_game(game)
    for move in range(board.pass_move):
        assert move in (area := area_around(board, move))
        assert 1 < len(area) < board.pass_move / 2
