"""The trainers of value tables, weights and opening books, and the training loop."""

import math
import random
from array import array
from concurrent.futures import CancelledError
from dataclasses import replace

import pytest

from plyground import PlygroundError, Side, new_game, new_player, search
from plyground.errors import TrainingError
from plyground.games.coaching import after
from plyground.games.knowledge import features, knowledge_of
from plyground.games.rng import Rng
from plyground.games.symmetry import mirror_images
from plyground.learning.examples import (
    Example,
    examples_from,
    final_score,
    label_game,
    variations_of,
)
from plyground.learning.fitting import FitOptions, fit, relative_error, split
from plyground.learning.learner import Trajectory
from plyground.learning.opening_book import build_book
from plyground.learning.progress_file import ProgressFile
from plyground.learning.selfplay import batch_for, fill_batch
from plyground.learning.sgd import SGD
from plyground.learning.training_loop import loop_for
from plyground.learning.value_table import train_table
from plyground.models import model_file
from plyground.models.book import digest
from plyground.models.choice import ModelChoice, evaluator_of, shipped
from plyground.models.patterns import PatternEvaluator
from plyground.records import reading
from plyground.records.record import GameInfo
from tests.games.samples import names, random_game
from tests.players.test_players import results
from tests.search.test_solver import scores_by_move


def ended(spec, seed):
    *_, position = random_game(spec, seed)
    return position


def relative_error_in_play(start, model, games):
    """By the evaluation that a search uses, which shares no code with the trainer's."""
    error = baseline = 0
    for game in games:
        position, evaluator = start.copy(), evaluator_of(model, start)
        for ply, move in enumerate(game.moves, len(game.scores) - 1 - len(game.moves)):
            score, value = (
                game.scores[max(ply, 0)],
                evaluator.evaluate(position) / evaluator.unit,
            )
            error += (
                score - (value if knowledge_of(start).max_score > 1 else math.tanh(value))
            ) ** 2
            baseline += score**2
            position.play(move)
    return math.sqrt(error / baseline)


@pytest.mark.parametrize("seed", range(3))
def test_from_nothing_the_table_never_loses_over_every_line(tmp_path, seed):
    trained = train_table(new_game("tictactoe"), seed, lambda games: None)
    model_file.save(trained.model, tmp_path / "table")
    assert trained.validation == 0 < trained.baseline
    player, position = (
        new_player(f"minimax:depth=1,model={tmp_path / 'table'}"),
        new_game("tictactoe"),
    )

    def winners(side):
        if outcome := position.outcome():
            return {outcome.winner}
        found = set()
        ours = position.to_move is side
        for move in [player.think(position).move] if ours else position.legal_moves():
            position.play(move)
            found |= winners(side)
            position.undo()
        return found

    assert [winners(side) for side in Side] == [{Side.FIRST, None}, {Side.SECOND, None}]


def test_the_table_has_one_entry_for_each_position_up_to_symmetry():
    position, seen, indices = new_game("tictactoe"), set(), set()

    def visit():
        if position.key not in seen:
            seen.add(position.key)
            indices.add(features(position)[1][0][0])
            for move in position.legal_moves():
                position.play(move)
                visit()
                position.undo()

    visit()
    assert (len(seen), len(indices)) == (5478, 765)


@pytest.mark.parametrize("spec", ["othello", "isolation:rows=3,cols=4"])
def test_the_solver_labels_the_end_of_a_game(spec):
    surprises = overruled = 0
    for seed in range(16):
        example = label_game(position := ended(spec, seed))
        surprises += example.scores[0] != example.scores[-1]
        expected = [final_score(position)]
        for _ in example.scores[1:]:
            position.undo()
            is_small = len(expected) <= 6  # enough for the plain minimax of the solver's tests
            best = (
                max(scores_by_move(position).values()) if is_small else search.solve(position).low
            )
            expected.insert(0, position.to_move.sign * best)
        # From the first position whose exact score is the game's result, that result is the label.
        settled = expected.index(expected[-1])
        overruled += len(set(expected[settled:])) > 1
        assert list(example.scores) == expected[:settled] + expected[-1:] * len(expected[settled:])
    assert surprises
    assert overruled


def test_only_whole_games_of_the_right_family_become_examples(pool):
    set_up = new_game("othello", "c1", board="XO" + "-" * 62 + " X")
    games = [ended("othello", 1), new_game("othello", "f5"), ended("othello:size=6", 1), set_up]
    texts = [reading.record_of(game, GameInfo()).text for game in games]
    (found,) = examples_from(texts, knowledge_of(new_game("othello")).feature_spec.family, pool)
    assert [list(example.moves) for example in found] == [games[0].moves]


def test_whole_games_are_held_out_and_their_copies_with_them():
    training_set, validation_set = split(
        [label_game(ended("isolation", seed % 100)) for seed in range(200)]
    )
    assert (len(training_set), len(validation_set)) == (190, 10)
    assert {bytes(each.moves) for each in training_set}.isdisjoint(
        bytes(each.moves) for each in validation_set
    )
    with pytest.raises(TrainingError, match="at least two"):
        split(validation_set[:1] * 5)


def test_othellos_patterns_value_mirror_images_alike():
    start = new_game("othello")
    trajectories = [
        Trajectory(start, (end := ended("othello", n)).moves, [end.outcome().margin])
        for n in range(50)
    ]
    sgd = SGD(start, Rng(1))
    before = sgd.squared_error(trajectories)
    sgd.update(trajectories, 0.05, 8)
    assert sgd.squared_error(trajectories) < before
    weights, values = sgd.weights(), set()
    for position in random_game("othello", 3):
        boards = ("".join("-XO"[cell] for cell in cells) for cells in mirror_images(position))
        (value,) = {
            PatternEvaluator(start, weights).evaluate(new_game("othello", board=f"{b} X"))
            for b in boards
        }
        values.add(value)
    assert len(values) > 20


@pytest.mark.parametrize(
    ("game", "games", "share"), [("othello", 400, 0.8), ("isolation", 500, 0.8)]
)
def test_weights_learned_from_games_beat_no_weights(tmp_path, library, pool, game, games, share):
    start = new_game(game)
    batch = batch_for(library, game, games, "alphabeta:depth=1,model=none", 1, None)
    texts = [record.text for records in fill_batch(library, batch, pool) for record in records]
    examples = [
        e
        for some in examples_from(texts, knowledge_of(start).feature_spec.family, pool)
        for e in some
    ]
    options = FitOptions("a test", 1, variations=100, depth=1)
    trained = fit(start, examples, options, pool, lambda *_: None)
    assert trained == fit(start, examples, options, pool, lambda *_: None)
    assert trained.validation < trained.baseline
    held_out, expected = split(examples)[1], trained.validation / trained.baseline
    for measure in (relative_error, relative_error_in_play):
        assert measure(start, trained.model, held_out) == pytest.approx(expected, abs=0.005)
    model_file.save(trained.model, tmp_path / "model")
    for player in ("minimax:depth=1", "alphabeta:depth=2", "mcts:sims=50"):
        assert results(game, f"{player},model={tmp_path / 'model'}", "random", 40)[1] >= share * 40


def test_the_book_goes_by_its_search_and_not_by_what_was_played_most(pool):
    def games(moves, count):
        return [Example("othello", new_game("othello", moves).moves, [0])] * count

    start, model = new_game("othello"), shipped("othello")
    book = build_book(start, games("f5 f4", 500) + games("e6 f4", 30), model, 40, 6, pool)
    position = new_game("othello", "c4")
    assert "e3" in names(position, book.choices(position)) <= {"e3", "c3"}
    assert 40 < len(book.scores) <= 80
    for moves in ("", "f5", "f5 d6", "f5 f4"):
        position = new_game("othello", moves)
        replies = [book.scores.get(digest(after(position, m))) for m in position.legal_moves()]
        assert book.scores[digest(position)] == -max(r for r in replies if r is not None)
    assert book.choices(new_game("othello", "f5 f4 g3 g6")) == []


def test_a_variation_leaves_its_game_and_is_labelled_by_search_and_then_by_the_solver():
    model, games = shipped("othello"), [label_game(ended("othello", seed)) for seed in range(20)]
    variations, searched = variations_of(games, model, 2, seed=1), []
    assert len(variations) == len(games)
    for variation in variations:
        position = after(new_game("othello"), *variation.moves)
        shared = variation.moves[: 1 - len(variation.scores)]
        assert any(game.moves[: len(shared)] == shared for game in games)
        assert variation.scores[-1] == position.outcome().margin
        for label in variation.scores[-2::-1]:
            position.undo()
            if position.cells().count(0) <= 12:
                assert label == position.to_move.sign * search.solve(position).low
            else:
                searched.append(label - evaluator_of(model, position).evaluate(position) / 16)
    assert 1 < sum(map(abs, searched)) / len(searched) < 8


def test_a_linear_model_of_isolation_adds_up_its_24_features(tmp_path):
    position = new_game("isolation", "c3 a1 d3 b1")
    spec, (stage, found) = knowledge_of(position).feature_spec, features(position)
    weights = array("h", range(8, 8 * spec.stages * 24 + 1, 8))
    model_file.save(model_file.Model(spec.family, weights.tobytes()), tmp_path / "old")
    expected = sum(amount * weights[24 * stage + i] for i, amount in found) / 8
    assert ModelChoice(tmp_path / "old").pattern_evaluator(position).evaluate(position) == expected


@pytest.mark.parametrize("game", ["isolation", "tictactoe"])
def test_a_training_loop_resumes_where_it_was_stopped(tmp_path, library, pool, game):
    progress_file = ProgressFile(tmp_path / "run")

    def until(rounds):
        loop = loop_for(game, progress_file, "b", seed=1)

        def checkpoint():
            if len(loop.snapshots) == rounds:
                raise CancelledError

        with pytest.raises(CancelledError):
            list(loop.rounds(library, replace(pool, checkpoint=checkpoint)))
        return loop.snapshots

    first, more = until(1), until(2)
    assert (more[0].games, more[0].score) == (first[0].games, first[0].score)
    assert more[1].games == 2 * first[0].games
    assert progress_file.read() == more
    assert not loop_for(game, progress_file, "b").is_finished
    assert batch_for(library, game, 5, None, 1, None).name != "b"
    assert [model_file.load(progress_file.model_of(each)).family for each in more] == [
        knowledge_of(new_game(game)).feature_spec.family
    ] * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "damaged"),
        ("[]", "damaged"),
        ('{"version": 1, "rounds": [{"games": 0, "loss": 1, "score": 1}]}', "damaged"),
        ('{"version": 1, "rounds": [{"games": 1, "loss": NaN, "score": 1}]}', "damaged"),
        ('{"version": 2}', "newer"),
    ],
)
def test_a_bad_progress_file_is_named(tmp_path, text, cause):
    ProgressFile(tmp_path).path.write_text(text)
    with pytest.raises(PlygroundError, match=cause):
        ProgressFile(tmp_path).read()


def test_an_unreadable_progress_file_is_not_called_damaged(tmp_path):
    ProgressFile(tmp_path).path.mkdir()
    with pytest.raises(PlygroundError, match=r"progress\.json cannot be read: "):
        ProgressFile(tmp_path).read()


def test_the_kernel_refuses_what_it_cannot_use():
    start = new_game("othello")
    for moves, scores in (([0], [1]), ([], []), ([], [1, 2])):
        with pytest.raises((ValueError, IndexError)):
            Trajectory(start, moves, scores)
    for game in (None, Trajectory(new_game("isolation"), [0], [1])):
        with pytest.raises(ValueError, match="no trajectory"):
            SGD(start, Rng(1)).update([game], 0.1, 1)
    with pytest.raises(ValueError, match="not weights"):
        SGD(start, Rng(1), bytes(100))
    with pytest.raises(ValueError, match="not weights"):
        PatternEvaluator(start, random.Random(1).randbytes(100))
