"""The shipped networks, their files, and the players that use them."""

import subprocess
import sys
from dataclasses import replace

import pytest

from plyground import PlygroundError, Side, StopFlag, new_game, new_player
from plyground.games.go import GAME
from plyground.games.go.goban import Goban
from plyground.models import model_file
from plyground.models.choice import ModelChoice, shipped
from plyground.models.loading import network_evaluator
from plyground.models.network.architecture import Shape
from plyground.play.analysis.estimates import estimate
from plyground.play.game_loop import play_game
from plyground.players import check_player
from plyground.system.paths import ASSETS
from tests.games.go_boards import FINISHED, drawn, marked_dead, play

START = new_game("go")
MIDDLE = "E5 C5 G4 E7 F6 F7 G6 G7 D3 C4"


@pytest.fixture(scope="module")
def evaluator():
    return network_evaluator(shipped("go"), START)


def test_the_shipped_networks_are_small():
    assert 0 < sum(path.stat().st_size for path in ASSETS.glob("models/go*.plym")) < 5_000_000


def test_more_komi_is_better_for_white():
    positions = [new_game(f"go:komi={k}", MIDDLE) for k in (-20.5, 1.5, 7.5, 31.5)]
    predictions = [network_evaluator(shipped("go"), each).predict(each) for each in positions]
    values = [prediction.value for prediction in predictions]
    assert values == sorted(values, reverse=True)
    assert values[0] > 0.9 > -0.9 > values[-1]


@pytest.mark.parametrize("chinese", [True, False])
def test_a_finished_board_is_evaluated_as_it_is_counted(chinese):
    position = drawn(FINISHED, rules="chinese" if chinese else "japanese", komi=0.5)
    found, count = estimate(position), GAME.scorer.count(position, marked_dead(FINISHED))
    assert found.is_learned
    assert found.lead == pytest.approx(count.outcome.margin, abs=3)
    for share, owner in zip(found.ownership, count.territory, strict=True):
        assert not owner or share * (3 - 2 * owner) > 0.3


@pytest.mark.parametrize("rules", ["chinese", "japanese"])
@pytest.mark.parametrize("has_network", [True, False])
def test_a_small_board_is_estimated_with_or_without_the_network(rules, has_network, monkeypatch):
    if not has_network:
        monkeypatch.setattr(ModelChoice, "network", lambda self, position: None)
    position = new_game(f"go:size=5,komi=0.5,rules={rules}", "B1 C1 B2 C2 B3 C3 B4 C4 B5 C5 pass")
    play(position, "E2 pass E4 pass D3")
    found = estimate(position)
    assert found.is_learned == has_network
    assert all(found.ownership[cell] < -0.8 for cell in range(25) if cell % 5 > 1)


def test_a_prediction_turns_with_the_board(evaluator):
    straight = evaluator.predict(new_game("go", "C3 F4 G7"))
    mirrored = evaluator.predict(new_game("go", "G3 D4 C7"))
    for cell in range(81):
        twin = cell - cell % 9 + 8 - cell % 9
        assert straight.logits[cell] == pytest.approx(mirrored.logits[twin], abs=1e-3)
        assert straight.ownership[cell] == pytest.approx(mirrored.ownership[twin], abs=1e-3)


def test_quantization_changes_little(evaluator):
    position, fast = new_game("go"), network_evaluator(shipped("go"), START, quantized=True)
    for move in MIDDLE.split():
        exact, quantized = evaluator.predict(position), fast.predict(position)
        assert exact != quantized
        assert quantized.lead == pytest.approx(exact.lead, abs=1.5)
        assert quantized.ownership == pytest.approx(exact.ownership, abs=0.15)
        best = max(range(82), key=quantized.logits.__getitem__)
        assert exact.logits[best] > max(exact.logits) - 0.5
        play(position, move)


@pytest.mark.parametrize(
    ("size", "name"), [(5, "go-any"), (9, "go"), (14, "go-any"), (19, "go-any")]
)
def test_a_network_is_the_default_on_every_board(size, name):
    def thought(spec):
        position = new_game(f"go:size={size}", "D4")
        return new_player(f"mcts:sims=20{spec}", seed=1).think(position).candidates

    named = f",model={ASSETS / 'models' / name}.plym"
    assert thought("") == thought(named) != thought(",model=none")


def test_playouts_stand_in_where_onnxruntime_does_not_load():
    program = """
import sys; sys.modules["onnxruntime"] = None
from plyground import *
a, b = (new_player(s, 1).think(new_game("go")) for s in ("mcts:sims=99", "mcts:sims=99,model=none"))
print(a.candidates == b.candidates)
try:
    new_player("mcts:rank=5k").think(new_game("go"))
except PlygroundError as error:
    print(error)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.startswith("True\nthe network cannot run on this machine: ")
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("player", ["mcts:sims=30", "mcts:rank=25k", "mcts:rank=5k"])
@pytest.mark.parametrize("rules", ["chinese", "japanese"])
def test_a_whole_game_ends_with_closed_borders_and_unfilled_territory(player, rules):
    position, machine = new_game(f"go:rules={rules}"), new_player(player, seed=1)
    while position.to_move and len(position.moves) < 2 * position.pass_move:
        position.play(machine.think(position).move)
    assert GAME.scorer.is_due(position)
    living = Goban(9, position.cells()).without(GAME.scorer.propose(position))
    assert all(len(space) <= 2 for space in living.components(living.neutral))
    assert any(len(space) > 1 for space in living.spaces)


def test_a_rank_repeats_with_its_seed_and_varies_without():
    def game(seed):
        players = {side: new_player("mcts:rank=12k", seed) for side in Side}
        play_game(position := new_game("go", MIDDLE), players, StopFlag())
        return position.moves

    assert game(1) == game(1) != game(2)


@pytest.mark.parametrize(
    ("player", "game", "cause"),
    [
        ("mcts:rank=31k", "go", "rank must be one of 30k, 29k"),
        ("mcts:rank=5k", "othello", "a rank is for Go, not for othello"),
        ("mcts:rank=5k,plain=true", "go", "rank needs a network"),
        ("mcts:rank=5k,model=none", "go", "rank needs a network"),
        ("mcts:rank=5k,model={strong}", "go", "has learned no ranks"),
        ("mcts:model={people}", "go:size=13", "is for Go on 9x9, not for go:size=13"),
        ("mcts:model={strong},plain=true", "go", "only mcts can use"),
        ("alphabeta:model={strong}", "go", "only mcts can use"),
        ("mcts:model={othello}", "go", "is for Othello on 8x8, not for go"),
    ],
)
def test_a_player_that_cannot_be_says_why(player, game, cause):
    paths = {"strong": ASSETS / "models" / "go.plym", "people": ASSETS / "models" / "go-ranks.plym"}
    player = player.format(**paths, othello=ASSETS / "models" / "othello.plym")
    with pytest.raises(PlygroundError, match=cause):
        check_player(player, game)
    with pytest.raises(PlygroundError, match=cause):
        new_player(player).think(new_game(game))


@pytest.mark.parametrize(
    "harm",
    [
        lambda model: replace(model, weights=model.weights[:-2]),
        lambda model: replace(model, weights=b"\x00\x7e" + model.weights[2:]),
        lambda model: replace(model, shape=Shape(model.shape.blocks + 1, model.shape.channels)),
        lambda model: replace(model, shape=Shape(10**9, 10**9)),
        lambda model: replace(model, shape=Shape(6, 0)),
        lambda model: replace(model, knows_ranks="yes"),
    ],
    ids=["short", "not a number", "deeper", "huge", "empty", "ranks"],
)
def test_a_damaged_network_is_named(harm, tmp_path):
    model_file.save(harm(shipped("go")), path := tmp_path / "net.plym")
    with pytest.raises(PlygroundError, match="is damaged"):
        new_player(f"mcts:sims=5,model={path}").think(START)


def test_the_largest_weights_still_give_legal_moves(tmp_path):
    model = shipped("go-ranks")
    model = replace(model, weights=b"\xff\x7b" * (len(model.weights) // 2))
    model_file.save(model, path := tmp_path / "net.plym")
    for keys in ("sims=40", "rank=1d"):
        assert new_player(f"mcts:{keys},model={path}").think(START).move in START.legal_moves()
