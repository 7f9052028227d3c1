"""AlphaZero's loop: its samples, its gradients, and whole runs."""

import errno
import json
from concurrent.futures import CancelledError
from dataclasses import replace

import pytest

from plyground import PlygroundError, new_game, new_player
from plyground.games.coaching import after
from plyground.games.knowledge import knowledge_of, observe
from plyground.games.symmetry import permutation
from plyground.learning.alphazero.run import as_csv, erase_run, load_run, new_run
from plyground.learning.alphazero.settings import Settings
from plyground.models.loading import network_evaluator
from plyground.models.model_file import Model
from plyground.system import files
from plyground.system.paths import ASSETS
from plyground.system.pool import thread_pool
from tests.players.test_players import results

np = pytest.importorskip("numpy")
pytest.importorskip("onnxruntime")

from plyground.learning.alphazero import backprop, loop, loss, rating, trainer  # noqa: E402
from plyground.learning.alphazero.replay import ReplayBuffer, batch_of  # noqa: E402
from plyground.learning.alphazero.selfplay import play_games  # noqa: E402
from plyground.learning.alphazero.weights import by_layer, from_stored, to_stored  # noqa: E402
from plyground.learning.network.untrained import untrained_weights  # noqa: E402
from plyground.models.network.architecture import forward  # noqa: E402

TINY = Settings(simulations=4, blocks=2, channels=8)
GAMES = [
    "go:size=5",
    "othello:size=4",
    "isolation:rows=3,cols=4",
    f"custom:{ASSETS / 'examples' / 'nim.py'}",
]


@pytest.fixture(autouse=True)
def short_jobs(monkeypatch):
    monkeypatch.setattr(loop, "MAX_JOB_GAMES", 8)
    monkeypatch.setattr(loop, "ROUND_SECONDS", (1e-9, 1e-9))
    monkeypatch.setattr(rating, "GAMES", 2)


def self_play(game, count=4):
    start = new_game(game)
    spec = knowledge_of(start).input_spec
    model = Model(spec.families[0], untrained_weights(spec, TINY.shape, 1), shape=TINY.shape)
    return start, spec, model, play_games(start, model, TINY, count, 1)


def until(start, run, is_done, seed=1):
    """Runs the loop on one thread, and stops it as the window does."""
    learner = loop.AlphaZeroLoop(start, run, seed, uses_torch=False)

    def checkpoint():
        if is_done(learner):
            raise CancelledError

    with thread_pool(1, checkpoint) as pool, pytest.raises(CancelledError):
        list(learner.rounds(pool))
    return learner


def has_snapshots(count):
    return lambda learner: len(learner.run.snapshots) >= count


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_has_its_positions_inputs_and_the_end_of_its_game(game):
    start, _, _, games = self_play(game)
    samples = iter(games.samples)
    for moves in games.moves:
        end, position = after(start, *moves), start.copy()
        outcome = end.raw_outcome()
        for move in moves[: int(np.ceil(2.5 * start.pass_move))]:
            sample, sign = next(samples), position.to_move.sign
            assert sample["planes"].tobytes() == observe(position)[0]
            assert sample["policy"][position.legal_moves()].sum() == pytest.approx(1, abs=0.01)
            if outcome.margin is None:
                assert np.isnan([sample["lead"], *sample["ownership"]]).all()
            elif game.startswith("go"):
                assert (
                    sample["lead"]
                    == sign * outcome.margin
                    == sample["ownership"].sum() - sign * 7.5
                )
            else:
                assert sample["ownership"].sum() == sign * np.subtract(*end.counts())
            position.play(move)
        assert sample["value"] == pytest.approx(
            sign * (outcome.winner.sign if outcome.winner else 0), abs=0.21
        )
    assert next(samples, None) is None


@pytest.mark.parametrize("game", ["tictactoe:rows=3,cols=4", "isolation:rows=4,cols=4"])
def test_a_turned_sample_is_that_of_the_turned_game(game):
    start, spec, _, games = self_play(game, count=1)
    sample, moves = games.samples[3:4], games.moves[0][:3]
    assert spec.symmetries == (8 if start.rows == start.cols else 4)
    for symmetry in range(spec.symmetries):
        image = permutation(start.rows, symmetry, start.cols)
        batch = batch_of(sample, spec, np.array([symmetry]))
        turned = np.frombuffer(observe(after(start, *(image[m] for m in moves)))[0], np.uint32)
        assert (batch.planes.reshape(spec.cells, -1) @ 2 ** np.arange(spec.planes) == turned).all()
        assert (batch.policy[0, image] == sample["policy"][0]).all()


@pytest.mark.parametrize("game", GAMES)
def test_the_trainers_network_is_the_one_that_plays(game):
    start, spec, model, games = self_play(game, count=1)
    vector = from_stored(model.weights, spec, TINY.shape)
    assert to_stored(vector, spec, TINY.shape) == model.weights
    batch = batch_of(games.samples[1:2], spec, np.array([0]))
    inputs = (backprop.Value(each, is_input=True) for each in batch[:2])
    rows = forward(backprop.Tape(by_layer(vector, spec, TINY.shape)), spec, TINY.shape, *inputs)
    played = network_evaluator(model, start).predict(after(start, games.moves[0][0]), symmetries=1)
    expected = [*played.logits, 2 * np.arctanh(played.value), played.lead, *played.ownership]
    assert list(rows.data[0]) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("game", GAMES[:3])
def test_the_gradients_are_pytorchs(game):
    torch = pytest.importorskip("torch")
    from torch.nn import functional

    from plyground.learning.alphazero import torch_backprop
    from plyground.learning.network.torch_operations import TorchOperations
    from plyground.models.network.architecture import layers

    _, spec, model, games = self_play(game, count=8)
    rng, shape, cells = np.random.default_rng(1), TINY.shape, spec.cells
    vector = from_stored(model.weights, spec, shape)
    weights = by_layer(vector + rng.normal(0, 0.05, len(vector)).astype("f4"), spec, shape)
    batch = batch_of(games.samples, spec, rng.integers(spec.symmetries, size=len(games.samples)))
    do, (planes, scalars, policy, value, lead, owners) = (
        TorchOperations(layers(spec, shape), weights, "cpu"),
        map(torch.tensor, batch),
    )
    rows = forward(do, spec, shape, planes.permute(0, 3, 1, 2), scalars.permute(0, 3, 1, 2))
    logits, winning, margin, ownership = rows.split([cells + 1, 1, 1, cells], 1)
    by_policy = functional.cross_entropy(logits, policy)
    by_value = functional.binary_cross_entropy_with_logits(winning[:, 0], (1 + value) / 2)
    total = by_policy + loss.VALUE_WEIGHT * by_value
    if not lead.isnan().any():
        by_lead = functional.smooth_l1_loss(margin[:, 0], lead, beta=loss.HUBER_DELTA)
        total += loss.LEAD_WEIGHT / cells * by_lead
        total += loss.OWNERSHIP_WEIGHT / 2 * functional.mse_loss(ownership, owners)
    total.backward()
    for backend in (backprop, torch_backprop):
        losses, found = backend.gradients(spec, shape, weights, batch)
        assert losses == pytest.approx((by_policy.item(), by_value.item()), rel=1e-4)
        for name, parts in found.items():
            for part, expected in zip(parts, (do.kernels[name], do.biases[name]), strict=True):
                assert part.dtype == np.float32
                assert np.allclose(part, expected.grad, rtol=1e-2, atol=1e-4), name


def test_the_replay_buffer_grows_with_the_run_and_drops_the_oldest():
    buffer, kind = ReplayBuffer(), np.dtype([("number", "i4")])
    for first in range(0, 20_000, 500):
        buffer.add(np.arange(first, first + 500, dtype="i4").view(kind))
    drawn = buffer.draw(5000, np.random.default_rng(1))["number"]
    assert (buffer.total, buffer.size, len(drawn)) == (20_000, 7000, 5000)
    assert 13_000 <= drawn.min() < 13_050
    assert drawn.mean() == pytest.approx(16_500, abs=100)


def test_from_nothing_it_learns_to_beat_what_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "MAX_JOB_GAMES", 64)
    start = new_game(game := "isolation:rows=4,cols=4")
    run = new_run(tmp_path, start, Settings(simulations=8, blocks=1, channels=16))
    until(start, run, has_snapshots(12))
    first, last = (f"mcts:sims=2,model={run.model_of(run.snapshots[i])}" for i in (0, -1))
    assert results(game, last, first, 60)[1] >= 42
    assert run.snapshots[-1].loss < 0.9 * run.snapshots[0].loss


def test_a_run_goes_on_after_a_stop_and_after_a_kill(tmp_path):
    start = new_game("tictactoe")
    stopped = until(start, new_run(tmp_path, start, TINY), has_snapshots(2))
    (tmp_path / "99999.samples").write_bytes(b"written just before a kill")
    run = load_run(tmp_path)
    assert run == stopped.run
    resumed = until(start, run, lambda learner: True)
    assert (resumed.games, resumed.positions) == (stopped.games, stopped.positions)
    assert (resumed._state.vectors == stopped._state.vectors).all()
    assert resumed._buffer.size == stopped._buffer.size
    until(start, run, has_snapshots(4))
    games = [each.games for each in load_run(tmp_path).snapshots]
    assert games == sorted(set(games))
    assert run.snapshots[:2] == stopped.run.snapshots
    assert len(as_csv([run]).decode("utf-8-sig").splitlines()) == 1 + len(games)
    (tmp_path / "notes.txt").write_text("mine")
    erase_run(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("name", ["trainer.bin", "*.samples"])
def test_a_damaged_checkpoint_is_named(tmp_path, name):
    start = new_game("tictactoe")
    run = until(start, new_run(tmp_path, start, TINY), has_snapshots(2)).run
    path = next(tmp_path.glob(name))
    path.write_bytes(path.read_bytes()[:-9])
    with thread_pool(1) as pool, pytest.raises(PlygroundError, match=f"{path.name} is damaged"):
        next(loop.AlphaZeroLoop(start, run).rounds(pool))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer"),
        ({"settings": {"rate": "fast"}}, "damaged"),
        ({"settings": {"blocks": 0}}, "damaged"),
        ({"rounds": [{"games": 1}]}, "damaged"),
        ({"game": 5}, "damaged"),
    ],
)
def test_a_bad_run_file_is_named(tmp_path, change, cause):
    new_run(tmp_path, new_game("tictactoe"), TINY).save()
    path = tmp_path / "run.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(PlygroundError, match=cause):
        load_run(tmp_path)


@pytest.mark.parametrize("cause", ["diverged", "No space left"])
def test_a_run_that_fails_says_why_and_keeps_its_snapshots(tmp_path, monkeypatch, cause):
    def full(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    start = new_game("tictactoe")
    run = until(start, new_run(tmp_path, start, TINY), has_snapshots(2)).run
    kept = list(run.snapshots)
    if cause == "diverged":
        run = replace(run, settings=TINY._replace(rate=3))
    else:
        monkeypatch.setattr(files, "atomically", full)
    with thread_pool(1) as pool, pytest.raises(PlygroundError, match=cause):
        list(loop.AlphaZeroLoop(start, run, 1, uses_torch=False).rounds(pool, 20))
    assert load_run(tmp_path).snapshots[:2] == kept
    assert new_player(f"mcts:sims=4,model={run.model_of(kept[1])}").think(start).candidates


def test_a_step_lowers_the_loss_on_its_own_samples():
    _, spec, model, games = self_play("othello:size=4", count=8)
    state = trainer.TrainerState.starting_from(from_stored(model.weights, spec, TINY.shape))
    samples = games.samples.take(np.arange(40 * trainer.BATCH) % len(games.samples))
    state, before = trainer.train(state, spec, TINY, samples, games.samples, 1, False)
    _, afterwards = trainer.train(state, spec, TINY, samples[:0], games.samples, 1, False)
    assert state.steps == 40
    assert afterwards.policy < before.policy
    assert afterwards.value < before.value


def test_a_network_of_a_game_with_no_margin_gives_no_lead(tmp_path):
    start = new_game("isolation:rows=3,cols=4")
    run = until(start, new_run(tmp_path, start, TINY), has_snapshots(1)).run
    player = new_player(f"mcts:sims=30,model={run.model_of(run.snapshots[0])}")
    assert {each.lead for each in player.think(start).candidates} == {None}
    with pytest.raises(PlygroundError, match=r"is for .*rows=3,cols=4.*, not for isolation"):
        player.think(new_game("isolation"))
