"""The review, held to the solver, and what is stored and written of it."""

import random
from concurrent.futures import CancelledError
from functools import cache

import pytest
from sgfmill import sgf

from plyground import PlygroundError, Side, StopFlag, new_game
from plyground.games.opening_names import opening_of
from plyground.games.othello.openings import OPENINGS
from plyground.games.symmetry import permutation
from plyground.play.analysis import review as reviewing
from plyground.play.analysis.commentary import annotated
from plyground.play.analysis.grades import Grade, Phase
from plyground.play.analysis.review import Pass, Review
from plyground.play.analysis.stored_reviews import ReviewQueue, load_review
from plyground.records import reading
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.records.record import GameInfo
from plyground.records.tree import GameTree
from plyground.system.tasks import BackgroundTasks
from tests.peers import wait_until


@pytest.fixture(autouse=True)
def short_passes(monkeypatch):
    monkeypatch.setattr(reviewing, "PASSES", (Pass(0.0005, 0.002),) * 3)


def tree_of(text):
    return GameTree.from_record(reading.read_one(text))


def reviewed(tree, analyst=""):
    review = Review(tree)
    review.run(StopFlag(), analyst=analyst, seed=1, in_one_pass=bool(analyst))
    return review


def played(game, moves):
    return GameTree.from_position(new_game(game, moves))


def random_othello(seed):
    position, rng = new_game("othello"), random.Random(seed)
    while position.to_move:
        position.play(rng.choice(position.legal_moves()))
    return position


def margin(position):
    """The first side's margin under best play, by plain minimax."""

    @cache
    def search(_key):
        if position.to_move is None:
            return position.outcome().margin
        pick, found = max if position.to_move is Side.FIRST else min, []
        for move in position.legal_moves():
            position.play(move)
            found.append(search(position.key))
            position.undo()
        return pick(found)

    return search(position.key)


def test_it_blames_exactly_the_moves_that_change_the_perfect_result():
    review = reviewed(played("tictactoe", "a1 b1 c1 a3 c3 b2 c2"), "alphabeta:depth=9")
    assert [review.evaluation(ply).value for ply in range(8)] == [0, 0, 1, 0, 1, 1, 1, 1]
    assert [each.ply for each in review.graded() if each.grade is Grade.BLUNDER] == [1, 2, 3]
    assert {each.lost for each in review.graded()} == {None}
    assert review.accuracy(Side.FIRST) > review.accuracy(Side.SECOND)


def test_a_win_that_is_put_off_is_an_inaccuracy():
    review = reviewed(played("tictactoe", "a1 b1 b2 c1 a2"), "alphabeta:depth=9")
    last = review.graded()[-1]
    assert (last.grade, review.positions[0].format_move(last.best)) == (Grade.INACCURACY, "c3")


@pytest.mark.parametrize("seed", range(3))
def test_late_losses_in_othello_are_exact_even_once_the_game_is_decided(seed):
    review = reviewed(GameTree.from_position(random_othello(seed)))
    for each in review.graded():
        before, after = review.positions[each.ply : each.ply + 2]
        empty = before.cells().count(0)
        assert each.before.is_proven or empty > 18
        if empty <= 8:
            assert each.lost == each.side.sign * (margin(before) - margin(after))
    assert any(m.lost and m.before.value == m.after.value for m in review.graded()[-18:])
    assert [each.phase for each in review.graded()[::25]] == list(Phase)


def test_a_move_after_a_pass_that_the_record_leaves_out_is_graded():
    end = next(each for each in map(random_othello, range(99)) if 64 in each.moves)
    text = reading.record_of(end, GameInfo()).text.replace(b";B[]", b"").replace(b";W[]", b"")
    review = reviewed(tree_of(text), "alphabeta:depth=1")
    assert len(review.graded()) == len(review.moves) == len(end.moves) - end.moves.count(64)


def test_a_move_out_of_turn_or_before_a_set_up_gets_no_grade():
    tree = tree_of(b"(;SZ[9]AB[cc][gg];W[aa];W[ia];B[ee];AW[ef];W[];B[])")
    assert [each.ply for each in reviewed(tree, "mcts:sims=20").graded()] == [0, 3, 4]


def test_a_stopped_review_goes_on_from_what_it_has():
    stop, tree = StopFlag(), played("othello", "f5 d6 c3")
    review = Review(tree)
    with pytest.raises(CancelledError):
        review.run(stop, stop.set)
    assert (len(review.evaluations), review.is_finished) == (1, False)
    (again := Review(tree, review.evaluations)).run(StopFlag())
    assert Review(tree, again.evaluations).is_finished
    with pytest.raises(PlygroundError, match="1 to"):
        Review(played("go", ""))


def test_the_end_of_the_graph_is_the_recorded_result():
    review = reviewed(tree_of(b"(;SZ[5]KM[0.5]RE[W+3.5];B[cc];W[];B[])"), "mcts:sims=5")
    assert review.evaluation(3)[:2] == (-1, -3.5)


def test_the_commentary_is_sgf_that_keeps_the_record_and_replaces_an_older_one():
    tree = tree_of(b"(;SZ[9]KM[7]XY[kept];B[aa]C[Mine.];W[ee];B[ii])")
    for _ in range(2):
        tree = tree_of(annotated(tree, reviewed(tree, "mcts:sims=30"), {}, str).to_record().text)
    root = sgf.Sgf_game.from_bytes(tree.to_record().text).get_root()
    first, better = root[0], root[1]
    assert (root.get_raw("XY"), first.get_move(), first.get("BM")) == (b"kept", ("b", (8, 0)), 2)
    assert first.get("C").startswith("Mine.\n\n[Plyground] Blunder")
    assert first.get("C").count("[Plyground]") == 1
    assert better.get_move()[0] == "b"
    assert [node.move for node in tree.main_line[1:]] == [0, 40, 80]


def test_queued_games_are_reviewed_and_stored_and_an_empty_one_is_skipped(tmp_path):
    games = new_game("tictactoe", "a1 b1"), new_game("go"), new_game("othello", "f5 d6")
    with Library(tmp_path) as library:
        ids = [id_ for id_, _ in library.add(reading.record_of(g, GameInfo()) for g in games)]
        queue = ReviewQueue(tmp_path, tasks := BackgroundTasks(), lambda _game: "", pytest.fail)
        queue.add(ids)
        wait_until(lambda: tasks.poll() and not queue.waiting)
        assert (queue.done, queue.skipped) == (2, 1)
        assert [entry.is_reviewed for entry in library.find(Filter())] == [True, False, True]
        _analyst, evaluations = load_review(library, ids[2])
    assert Review(GameTree.from_position(games[2]), evaluations).is_finished


@pytest.mark.parametrize("symmetry", range(8))
def test_every_opening_is_named_in_each_orientation_that_can_be_played(symmetry):
    image = permutation(8, symmetry)
    for opening in OPENINGS:
        position, moves = new_game("othello"), new_game("othello", opening.moves).moves
        if not position.why_illegal(image[moves[0]]):
            moves = [image[move] for move in moves]
        for move in moves:
            position.play(move)
        assert opening_of(position) == opening
