"""The MLPs: their inputs, their integer arithmetic, their file and their training."""

import random
from array import array
from dataclasses import replace

import pytest

from plyground import Cell, ModelError, new_game, new_player
from plyground.games.knowledge import features, knowledge_of, mlp_inputs
from plyground.games.othello.position import use_avx2
from plyground.games.rng import Rng
from plyground.games.symmetry import mirror_images
from plyground.learning import fitting
from plyground.learning.examples import label_game
from plyground.learning.mlp_sgd import MlpSGD
from plyground.models import mlp, model_file
from plyground.models.choice import evaluator_of, shipped
from plyground.players import parse_player
from plyground.players.evaluations import Evaluation, evaluation_of
from plyground.system.pool import process_pool
from tests.games.samples import random_game
from tests.learning.test_trainers import relative_error_in_play
from tests.players.test_players import results

SEVEN = "isolation:rows=7,cols=7"


def forward(weights, inputs):
    """The output, in floats, by the layout that the manual gives."""
    *rows, biases = (weights[i : i + 32] for i in (*(32 * n for n in inputs), len(weights) - 560))
    first = [min(max(sum(each) / 256, 0), 8) for each in zip(*rows, biases, strict=True)]
    dense = [each / 256 for each in weights[-528:]]
    sums = (sum(dense[32 * unit + i] * first[i] for i in range(32)) for unit in range(16))
    return sum(min(max(total, 0), 8) * out for total, out in zip(sums, dense[512:], strict=True))


@pytest.mark.parametrize(("game", "points"), [("othello", 8), (SEVEN, 1)])
def test_both_builds_give_the_output_of_the_layers(game, points):
    start = new_game(game)
    model = shipped(start.game.name)
    weights, default = array("h", model.weights), evaluator_of(model, start)
    portable = mlp.MlpEvaluator(start, model.weights)
    assert (type(default) is not type(portable)) == use_avx2(True)
    for position in random_game(game, 1):
        if side := position.to_move:
            expected = side.sign * points * forward(weights, mlp_inputs(position))
            assert default.evaluate(position) == portable.evaluate(position)
            assert default.evaluate(position) / default.unit == pytest.approx(
                expected, abs=0.02 * points
            )


@pytest.mark.parametrize("weight", [-32768, 32767, 600])
def test_extreme_weights_give_a_score_in_range(weight):
    position = new_game(SEVEN, "c3 d5")
    size = mlp.mlp_weights(knowledge_of(position).feature_spec.mlp_inputs)
    evaluator = mlp.MlpEvaluator(position, (array("h", [weight]) * size).tobytes())
    assert 0 <= evaluator.evaluate(position) <= 100_000


def test_othellos_inputs_are_its_patterns_and_its_discs():
    for position in random_game("othello", 2):
        *patterns, discs = mlp_inputs(position)
        spec = knowledge_of(position).feature_spec
        assert patterns == [index for index, _amount in features(position)[1]]
        assert discs == spec.size + 64 - position.cells().count(Cell.EMPTY) < spec.mlp_inputs


@pytest.mark.parametrize("variant", ["queen", "crater", "knight"])
@pytest.mark.parametrize(("rows", "cols"), [(10, 10), (4, 7), (9, 2)])
def test_isolations_inputs_show_the_cells_around_each_piece(variant, rows, cols):
    spec = f"isolation:rows={rows},cols={cols},variant={variant}"
    for position in (each for seed in range(8) for each in random_game(spec, seed)):
        inputs, cells = mlp_inputs(position), position.cells()
        if len(position.moves) < 2:
            assert inputs == []
            continue
        free = {divmod(cell, cols) for cell, content in enumerate(cells) if content == Cell.EMPTY}
        pieces = (Cell.FIRST, Cell.SECOND)[:: -1 if len(position.moves) % 2 else 1]
        expected = [
            sum(((row + down, col + i - 3) in free) << i for i in range(7))
            for row, col in (divmod(cells.index(piece), cols) for piece in pieces)
            for down in range(-3, 4)
        ]
        assert inputs[:14] == [128 * group + bits for group, bits in enumerate(expected)]
        assert inputs[15] - 14 * 128 - 81 == min(len(position.legal_moves()), 15)
        assert inputs == sorted(set(inputs))
        assert inputs[-1] < knowledge_of(position).feature_spec.mlp_inputs


def test_othellos_model_values_mirror_images_alike():
    evaluator = evaluator_of(shipped("othello"), new_game("othello"))
    for position in random_game("othello", 3):
        boards = ("".join("-XO"[cell] for cell in cells) for cells in mirror_images(position))
        assert len({evaluator.evaluate(new_game("othello", board=f"{b} X")) for b in boards}) == 1


@pytest.mark.parametrize("game", ["othello", "isolation"])
def test_with_enough_variations_an_mlp_learns_them(tmp_path, monkeypatch, game):
    monkeypatch.setattr(fitting, "MLP_VARIATIONS", 300)
    start = new_game(game)
    games = [label_game(list(random_game(game, seed))[-1]) for seed in range(100)]
    with process_pool(1) as pool:
        options = fitting.FitOptions("a test", 1, variations=300, depth=1)
        model = fitting.fit(start, games, options, pool, lambda *_: None).model
    assert model.is_mlp
    assert MlpSGD(start, Rng(1), model.weights).weights() == model.weights
    model_file.save(model, path := tmp_path / "model")
    assert path.read_bytes().startswith(b"plyground model 2\n")
    assert model_file.load(path) == model
    assert results(game, f"alphabeta:depth=2,model={path}", "random", 40)[1] >= 32


@pytest.mark.parametrize("game", ["othello", SEVEN])
def test_the_trainer_values_positions_as_the_search_does(game):
    start, model = new_game(game), shipped(new_game(game).game.name)
    games = [label_game(list(random_game(game, seed))[-1]) for seed in range(10)]
    expected = relative_error_in_play(start, model, games)
    assert fitting.relative_error(start, model, games) == pytest.approx(expected, abs=0.005)


def test_weights_of_another_length_or_game_are_refused(tmp_path):
    model, start = shipped("isolation"), new_game("isolation")
    table = knowledge_of(new_game("tictactoe")).feature_spec.family
    for game, changes in (
        ("isolation", {"weights": model.weights[2:]}),
        ("isolation", {"is_mlp": False}),
        ("tictactoe", {"family": table, "weights": b""}),
    ):
        model_file.save(replace(model, **changes), path := tmp_path / "model")
        with pytest.raises(ModelError, match="is damaged"):
            new_player(f"alphabeta:depth=1,model={path}").think(new_game(game))
    weights = random.Random(1).randbytes(100)
    with pytest.raises(ValueError, match="not weights"):
        mlp.MlpEvaluator(start, weights)
    with pytest.raises(ValueError, match="not weights"):
        MlpSGD(start, Rng(1), weights)


@pytest.mark.parametrize(
    ("spec", "is_learned"),
    [
        ("alphabeta:depth=2", True),
        ("alphabeta:depth=2,plain=true", False),
        ("minimax:depth=2", False),
        ("mcts:sims=50", False),
    ],
)
def test_in_isolation_only_alphabeta_uses_the_shipped_model(spec, is_learned):
    position = new_game(SEVEN, "c3 d5 c6")
    default, without = (
        new_player(each, 1).think(position) for each in (spec, f"{spec},model=none")
    )
    assert (default.value != without.value) == is_learned
    assert (evaluation_of(parse_player(spec), position) is Evaluation.PATTERNS) == is_learned


def test_isolations_model_beats_the_hand_written_evaluation():
    assert results(SEVEN, "alphabeta:depth=2", "alphabeta:depth=2,model=none", 200)[1] > 110
