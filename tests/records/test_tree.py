import random
import sys

import pytest

from plyground.errors import IllegalMoveError
from plyground.games import GAMES, Side, new_game
from plyground.records import reading
from plyground.records.record import GameInfo
from plyground.records.tree import GameTree
from tests.games.samples import random_game
from tests.play.helpers import main_line, variations
from tests.records.samples import LESSON, OMITTED_PASS, RULE_BREAKER, TEXTS, read


def opened(text):
    return GameTree.from_record(read(text))


def play(tree, moves):
    for name in moves.split():
        tree.play(tree.position.parse_move(name))


@pytest.mark.parametrize("form", TEXTS)
def test_a_record_is_written_back_as_it_was_wherever_the_cursor_is(form):
    tree = GameTree.from_record(record := read(TEXTS[form]))
    tree.seek(1)
    for child in tree.node.children[-1:]:
        tree.follow(child)
    assert tree.to_record()[:5] == tree.copy().to_record()[:5] == record[:5]


def test_unknown_keys_of_our_own_format_are_kept():
    tree = opened("plyground record 1\ngame: tictactoe\nvenue: The attic\nmoves: a1\n")
    play(tree, "b2")
    assert b"venue: The attic\nmoves: a1 b2\n" in tree.to_record().text


@pytest.mark.parametrize(
    "spec", [*GAMES, "go:komi=125", "go:handicap=4,rules=korean", "othello:size=4"]
)
def test_a_game_played_here_comes_back_with_its_whole_history(spec):
    *_, position = random_game(spec, 2)
    for record in (
        GameTree.from_position(position).to_record(),
        reading.record_of(position, GameInfo()),
    ):
        back = opened(record.text).position
        assert (back.spec, back.moves, back.key) == (position.spec, position.moves, position.key)


def test_a_move_at_an_earlier_position_is_a_variation_and_a_known_one_is_followed():
    tree = GameTree.from_position(new_game("othello", "f5 d6 c3"))
    tree.seek(1)
    play(tree, "f6 e6")
    assert (tree.is_on_main_line, tree.main_line_cursor) == (False, 1)
    tree.seek(0)
    play(tree, "f5 d6")
    assert (tree.is_on_main_line, len(tree.line)) == (True, 4)
    back = opened(tree.to_record().text)
    back.seek(1)
    assert variations(back) == ["d6 c3", "f6 e6"]


def test_an_illegal_move_adds_nothing():
    tree = GameTree.from_position(new_game("tictactoe", "a1"))
    for move in (0, 9, 600):
        with pytest.raises(IllegalMoveError):
            tree.play(move)
    assert (tree.node.children, tree.position.moves) == ([], [0])


def test_a_move_after_a_recorded_result_is_a_variation():
    tree = opened(LESSON)
    play(tree, "A1")
    back = opened(tree.to_record().text)
    assert (main_line(back), back.info.result, variations(back)) == ("E5 C7 G3", "W+R", ["A1"])


@pytest.mark.parametrize("cursor", [0, 1])
def test_the_main_line_can_end_before_its_old_moves(cursor):
    tree = GameTree.from_position(new_game("go", "E5 C3"))
    tree.seek(cursor)
    tree.end_main_line_here()
    back = GameTree.from_record(record := tree.to_record())
    assert (len(record.moves), variations(back)) == (cursor, ["E5 C3"[3 * cursor :]])
    assert back.to_record() == record


def test_a_copy_shares_nothing_that_can_change():
    tree = opened(LESSON)
    tree.seek(1)
    tree.follow(tree.node.children[1])
    twin = tree.copy()
    assert (twin.node.comment, twin.is_on_main_line) == ("An idea.", False)
    play(twin, "A1")
    twin.end_main_line_here()
    twin.set_info(GameInfo("a", "b"))
    assert (tree.to_record().text, len(tree.position.moves)) == (read(LESSON).text, 2)
    assert twin.to_record().info == GameInfo("a", "b")


def test_a_step_over_a_legal_move_replays_nothing():
    *_, end = random_game("go", 2)
    tree = opened(reading.record_of(end, GameInfo()).text)
    position, line = tree.position, tree.line
    for cursor in (*range(len(line))[::-1], *range(len(line))):
        tree.seek(cursor)
        assert tree.position is position
        assert position.moves == end.moves[:cursor]
    tree.seek(5)
    tree.end_main_line_here()
    play(tree, "pass")
    tree.end_main_line_here()
    line = tree.line
    play(tree, "pass")
    tree.end_main_line_here()
    assert (tree.line is line, tree.position is position) == (True, True)


@pytest.mark.parametrize("text", [RULE_BREAKER, OMITTED_PASS], ids=["go", "othello"])
def test_a_board_does_not_depend_on_the_way_to_it(text):
    tree, chance, boards = opened(text), random.Random(1), {}
    for _ in range(500):
        tree.seek(tree.cursor + chance.choice([-1, 1, -1, 1, -5, 5]))
        board = tree.position.cells(), tree.position.to_move, tree.counts, tree.fault
        assert boards.setdefault(tree.cursor, board) == board
    assert (len(boards), boards[len(boards) - 1][0]) == (len(tree.line), read(text).board)


def test_playing_on_after_a_set_up_keeps_the_prisoners_in_the_komi():
    tree = opened("(;SZ[5]KM[0.5]RU[Japanese];W[aa];B[ab];W[ee];B[ba];AW[dd]PL[B])")
    assert (tree.counts, tree.position.to_move) == ((1, 0), Side.FIRST)
    assert tree.position.spec == "go:size=5,komi=-0.5,rules=japanese"


def test_a_move_in_the_root_gets_a_node_of_its_own():
    tree = opened("(;SZ[5]PB[a]B[cc]C[First.];W[aa])")
    tree.seek(0)
    play(tree, "A1")
    back = opened(tree.to_record().text)
    assert (main_line(back), back.info.first, back.line[1].comment) == ("C3 A5", "a", "First.")


@pytest.mark.parametrize(("index", "cause"), [(1, "move 2 is on E5"), (2, "W[zz]")])
def test_a_bad_variation_spoils_only_itself_and_play_goes_on_before_it(index, cause):
    tree = opened("(;SZ[9];B[ee](;W[aa])(;W[ee];B[cc])(;W[zz];B[cc]))")
    assert tree.fault is None
    tree.seek(1)
    tree.follow(tree.node.children[index])
    tree.seek(3)
    assert cause in str(tree.fault)
    assert main_line(tree.fork()) == "E5"
    play(tree, "B2")
    assert (tree.cursor, tree.fault, b"W[zz]" in tree.to_record().text) == (2, None, True)


def test_a_game_goes_on_from_a_set_up_that_has_stones_without_liberties():
    tree = opened("(;SZ[5]AB[ab][ba]AW[aa])").fork()
    play(tree, "A5")
    assert tree.to_record().board == tree.position.cells()


def test_a_tree_deeper_than_the_recursion_limit_is_read_copied_and_written():
    levels = 5 * sys.getrecursionlimit()
    tree = opened("(;SZ[5]" + "(;B[]" * levels + ")(;W[])" * levels + ")").copy()
    assert (tree.cursor, tree.position.to_move) == (levels, Side.SECOND)
    assert tree.to_record().text.count(b"W[]") == levels


def test_pass_stones_are_still_counted_after_a_set_up():
    record = reading.read_one(b"(;SZ[9]KM[7.5]RU[AGA];B[ee];W[];B[cc];W[gg];AB[aa])")
    tree = GameTree.from_record(record)
    tree.seek(len(tree.line) - 1)
    assert tree.counts == (1, 0)
