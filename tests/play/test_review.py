from concurrent.futures import CancelledError

import pytest

from plyground import PlygroundError, Side, StopFlag, new_game, new_player, search
from plyground.play.analysis.analyzer import parse_pasted
from plyground.play.analysis.review import Review
from plyground.records import reading
from plyground.records.record import GameInfo
from plyground.records.tree import GameTree


def review_of(record):
    return Review(GameTree.from_record(record))


def reviewed(game, moves, player):
    review = review_of(reading.record_of(new_game(game, moves), GameInfo()))
    review.run(StopFlag(), lambda: None, new_player(player, seed=1))
    return review


def test_it_blames_exactly_the_moves_that_change_the_perfect_result():
    review = reviewed("tictactoe", "a1 b1 c1 a3 c3 b2 c2", "alphabeta:depth=9")
    results = [p.to_move.sign * search.solve(p).result for p in review.positions[:-1]] + [1]
    assert review.values == results
    changes = {ply for ply in range(7) if results[ply] != results[ply + 1]}
    assert {each.ply for each in review.mistakes} == changes != set()
    for each in review.worst():
        better = review.positions[each.ply].copy()
        better.play(each.better[0])
        assert -search.solve(better).result == each.before
    assert {each.side for each in review.worst(Side.FIRST)} == {Side.FIRST}


def test_set_up_stones_and_two_moves_of_one_side_are_reviewed():
    review = review_of(reading.read_one(b"(;SZ[9]AB[cc][gg];W[aa];W[ia];B[ee];W[];B[])"))
    review.run(StopFlag(), lambda: None, new_player("mcts:sims=20", seed=1))
    assert len(review.values) == 6
    assert review.progress == 1


def test_a_review_can_be_stopped_and_needs_a_move():
    stop = StopFlag()
    review = review_of(reading.record_of(new_game("othello", "f5 d6 c3"), GameInfo()))
    with pytest.raises(CancelledError):
        review.run(stop, stop.set)
    assert len(review.values) == 1
    with pytest.raises(PlygroundError, match="1 to"):
        review_of(reading.record_of(new_game("go"), GameInfo()))


@pytest.mark.parametrize(
    "text",
    [
        "f5 d6",
        "f5d6",
        str(new_game("othello", "f5 d6")),
        "".join("-XO"[cell] for cell in new_game("othello", "f5 d6").cells()) + " X",
        reading.record_of(new_game("othello", "f5 d6"), GameInfo()).text.decode(),
    ],
    ids=range(5),
)
def test_a_position_is_pasted_in_any_form(text):
    tree, _notes = parse_pasted(text, new_game("othello"))
    assert tree.position.key == new_game("othello", "f5 d6").key


def test_what_show_prints_is_pasted_with_its_side_to_move():
    position = new_game("othello", "f5")
    tree, notes = parse_pasted(f"{position}\n\nTo move: second", new_game("othello"))
    assert (tree.position.key, notes) == (position.key, ())


def test_the_end_of_the_graph_is_the_recorded_result():
    review = review_of(reading.read_one(b"(;SZ[5]KM[0.5]RE[W+3.5];B[cc];W[];B[])"))
    review.run(StopFlag(), lambda: None, new_player("mcts:sims=5"))
    assert review.values[-1] == -1
