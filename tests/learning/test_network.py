"""The network's samples, and a tiny network trained from start to finish."""

import json
import math
import random
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest

from plyground import PlygroundError, new_game, new_player
from plyground.__main__ import main
from plyground.games.go.knowledge import INPUT_SPECS
from plyground.games.knowledge import observe, playout
from plyground.games.rng import Rng
from plyground.gtp.command_line import find_program
from plyground.learning.network import dataset
from plyground.learning.network.ranks import are_reversed, interleave_by_rank, levels_in
from plyground.learning.network.record_samples import record_samples
from plyground.learning.network.run_directory import RunDirectory
from plyground.learning.network.samples import FULL_OWNERSHIP, NO_RANK, concatenate, size_of
from plyground.learning.network.teacher import cropped, label_size, teacher_samples
from plyground.models import model_file
from plyground.models.loading import network_evaluator
from plyground.models.network.architecture import Shape, weights_in
from plyground.records import reading
from plyground.records.library.filters import Filter
from plyground.records.library.store import Entry, Library
from plyground.records.record import GameInfo
from plyground.system.paths import ASSETS
from tests.shared import shared_file

TEACHER = f'"{sys.executable}" "{Path(__file__).parents[1] / "fake_teacher.py"}"'
WALLS = "E9 F9 E8 F8 E7 F7 E6 F6 E5 F5 E4 F4 E3 F3 E2 F2 E1 F1 C7 H7 C3 H3 pass pass"
TINY = "--blocks 2 --channels 8 --workers 1 --seed 1"


def text_of(moves, game="go"):
    return reading.record_of(new_game(game, moves), GameInfo()).text


def played_out(size, seed, length=60):
    position = new_game(f"go:size={size}")
    for move in playout(position, Rng(seed), heavy=True)[0][:length]:
        if not position.why_illegal(move):
            position.play(move)
    return position


def samples_of(position, level=None):
    text = reading.record_of(position, GameInfo()).text
    return record_samples([(text, "B+R", (level, level))])


@pytest.fixture(scope="module")
def records():
    found = []
    for seed in range(100):
        facts = GameInfo("a", "b", "20k", "3k", "B+R" if seed % 2 else "W+3.5")
        found.append(reading.record_of(played_out(9, seed), facts))
    return found


@pytest.fixture(scope="module")
def samples(records):
    return record_samples([(each.text, each.info.result, (-19, -2)) for each in records])


@pytest.fixture
def stocked_library(records, plyground_home):
    pytest.importorskip("torch")
    with Library(plyground_home) as library:
        library.add(records)


def test_a_record_gives_its_moves_and_its_end_as_targets():
    found = record_samples([(text_of(WALLS), "B+1.5", (-4, None))])
    assert list(found["policy"].argmax(1)) == new_game("go", WALLS).moves
    assert list(found["level"][:2]) == [-4, NO_RANK]
    assert (list(found["win"][:2]), list(found["lead"][:2])) == ([1, 0], [1.5, -1.5])
    assert (
        found["ownership"][0, 4]
        > FULL_OWNERSHIP / 2
        > -FULL_OWNERSHIP / 2
        > found["ownership"][1, 4]
    )
    assert len(set(found["is_held_out"])) == 1


@pytest.mark.parametrize(
    ("result", "win", "has_lead"), [("W+R", 0, False), ("Draw", 0.5, True), ("B+T", None, False)]
)
def test_a_result_teaches_only_what_it_says_of_the_board(result, win, has_lead):
    (first, *_) = record_samples([(text_of(WALLS), result, (None, None))])
    assert np.isnan(first["lead"]) != has_lead
    assert (first["win"] if first["trust"] else None) == win


def entry(first, second, winner, name="a", game="go"):
    return Entry(0, game, GameInfo(name, "b", first, second, f"{winner}+R"), 50, b"", False)


def test_ranks_that_the_results_contradict_are_turned_round():
    assert not are_reversed([entry("5k", "20k", "B")] * 70 + [entry("5k", "20k", "W")] * 30)
    assert are_reversed([entry("5k", "20k", "B")] * 25 + [entry("20k", "5k", "B")] * 75)
    assert not are_reversed([entry("20k", "5k", "B")] * 5)
    assert not are_reversed([entry("20k", "5k", "B", game="go:handicap=4")] * 100)
    assert levels_in(entry("25k", "2d", "B"), True) == levels_in(entry("5k", "2d", "B"), False)
    assert levels_in(entry("5k", "?", "B", name="Go bot"), False) == (None, None)
    assert levels_in(entry("5k", "?", "B", name="Abbott"), False) == (-4, None)


def test_each_size_has_its_own_ranks_and_its_share_of_the_samples(plyground_home, monkeypatch):
    def record(size, seed, winner):
        facts = GameInfo("a", "b", "5k", "20k", f"{winner}+R")
        return reading.record_of(played_out(size, seed, 4), facts)

    monkeypatch.setattr(dataset, "GAMES_PER_JOB", 10)
    with Library(plyground_home) as library:
        library.add([record(9, seed, "W") for seed in range(40)])
        library.add([record(11, seed, "B") for seed in range(20)])
        games = dataset.usable_games(library, Filter(game="go"))
        assert dataset.reversed_sizes(games) == {9}
        jobs = dataset.record_jobs(library, games, {9}, RunDirectory(plyground_home / "w", "", 1))
        found = [(size_of(each), each["level"][0]) for each in (job() for job in jobs)]
    assert found == [(9, -24), (11, -4)] * 2 + [(9, -24)] * 2


def test_rare_ranks_come_early_and_every_game_comes_once():
    games = [entry("5k", "5k", "B")._replace(id=n) for n in range(50)] + [entry("25k", "9k", "B")]
    order = list(interleave_by_rank(games, False, 1))
    assert games[-1] in order[:2]
    assert sorted(order) == sorted(games)


def test_a_teachers_label_is_turned_to_the_side_to_move():
    found = teacher_samples([text_of(WALLS)] * 10, 9, TEACHER, "seed")
    is_white = found["terms"][:, 0] > 0
    assert 10 < len(found) <= 50
    assert 0 < is_white.sum() < len(found)
    assert np.allclose(found["win"], np.where(is_white, 0.8, 0.2), atol=1e-3)
    assert list(found["lead"]) == list(np.where(is_white, 3, -3))
    assert list(found["ownership"][:, 0]) == list(np.where(is_white, 64, -64))
    assert np.allclose(found["policy"][:, [0, 1, 81]], [0, 0.01, 0.2], atol=1e-3)


@pytest.mark.parametrize("size", [9, 7])
def test_katago_itself_labels_the_position_that_we_store(size):
    if find_program("katago") is None:
        pytest.skip("katago is not installed")
    model, settings = shared_file("go/katago-b6c96.bin.gz"), shared_file("go/katago.cfg")
    command = f'katago gtp -model "{model}" -config "{settings}"'
    found = teacher_samples([text_of(WALLS)] * 10, size, command, "seed")
    own, enemy = (found["marks"] >> plane & 1 > 0 for plane in (1, 2))
    assert not found["policy"][:, :-1][own | enemy].any()
    assert (
        found["ownership"][own].mean()
        > FULL_OWNERSHIP / 3
        > -FULL_OWNERSHIP / 3
        > found["ownership"][enemy].mean()
    )


@pytest.mark.parametrize(("fault", "cause"), [("stranger", "no teacher"), ("garbled", "be read")])
def test_a_bad_teacher_is_named(fault, cause):
    with pytest.raises(PlygroundError, match=cause):
        teacher_samples([text_of(WALLS)], 9, f"{TEACHER} {fault}", "seed")


def test_a_run_directory_forgets_half_a_job_and_refuses_another_run(samples, tmp_path):
    RunDirectory(tmp_path, "ours", 1).add(samples[:5])
    with (tmp_path / "lessons.bin").open("ab") as rows:
        rows.write(b"cut short")
    (again := RunDirectory(tmp_path, "ours", None)).add(samples[5:8])
    assert (again.seed, again.jobs, again.samples(99)[0].tobytes()) == (1, 2, samples[:8].tobytes())
    for source, seed in (("theirs", 1), ("ours", 2)):
        with pytest.raises(PlygroundError, match="belongs to a run with other games"):
            RunDirectory(tmp_path, source, seed)
    index = json.loads((tmp_path / "lessons.json").read_text())
    for text in (
        "",
        "[]",
        json.dumps(index | {"counts": {"9": 9}}),
        json.dumps(index | {"version": 3}),
    ):
        (tmp_path / "lessons.json").write_text(text)
        with pytest.raises(PlygroundError, match=r"is damaged|newer Plyground"):
            RunDirectory(tmp_path, "ours", 1)
    (tmp_path / "other/lessons.json").mkdir(parents=True)
    with pytest.raises(PlygroundError, match=r"lessons\.json cannot be read: "):
        RunDirectory(tmp_path / "other", "ours", 1)


def test_a_transformed_sample_is_that_of_the_transformed_game():
    pytest.importorskip("torch")
    from plyground.learning.network.torch_model import apply_symmetries, symmetry_sources

    moves = new_game("go", "C3 D3 D4 E4 D2 C4 E3 pass B7").moves
    assert len({tuple(each) for each in symmetry_sources(9)}) == 8
    for number, sources in enumerate(symmetry_sources(9)):
        twin = " ".join(new_game("go").format_move(list(sources).index(move)) for move in moves)
        straight = " ".join(map(new_game("go").format_move, moves))
        a, b = (record_samples([(text_of(each), "", (0, 0))]) for each in (straight, twin))
        a = apply_symmetries(a, np.full(len(a), number))
        assert (a["marks"] == b["marks"]).all()
        assert (a["policy"] == b["policy"]).all()


@pytest.mark.parametrize("size", [5, 9, 13])
def test_onnxruntime_agrees_with_pytorch(size):
    pytest.importorskip("torch")
    from plyground.learning.network.torch_model import TorchModel

    shape, spec, end = Shape(5, 12), INPUT_SPECS[size], played_out(size, 1, 21)
    weights = np.random.default_rng(1).normal(0, 0.1, weights_in(spec, shape)).astype("<f2")
    model = TorchModel(shape, weights.tobytes(), "cpu")
    assert model.weights() == weights.tobytes()
    sample = samples_of(end, -7)[-1:]
    while sample["marks"].tobytes() != observe(end)[0]:
        end.undo()
    stored = model_file.Model(spec.family, weights.tobytes(), shape=shape)
    found = network_evaluator(stored, end, rank=-7).predict(end, 1)
    row = model.outputs(sample)[0].tolist()
    row[size**2 + 1] = math.tanh(row[size**2 + 1] / 2)
    assert [*found.logits, found.value, found.lead, *found.ownership] == pytest.approx(
        row, abs=1e-3
    )


def test_normalisation_is_taken_out_and_folded_in_without_changing_an_answer(samples):
    pytest.importorskip("torch")
    from plyground.learning.network.batch_norm import BatchNormModel
    from plyground.learning.network.torch_model import INPUT_SPEC, TorchModel
    from plyground.learning.network.untrained import untrained_weights

    shape, sample = Shape(2, 8), samples[:300:5]
    weights = untrained_weights(INPUT_SPEC, shape, 1)
    learning = BatchNormModel(shape, weights, "cpu", sample)
    models = (
        TorchModel(shape, weights, "cpu"),
        TorchModel(shape, learning.weights(), "cpu"),
        learning,
    )
    first, *others = (each.outputs(sample).detach().numpy() for each in models)
    assert all(np.allclose(first, other, atol=0.01) for other in others)


def test_a_renormalised_batch_gets_the_answers_that_play_will_get(samples):
    pytest.importorskip("torch")
    from plyground.learning.network.batch_norm import BatchNormModel
    from plyground.learning.network.torch_model import INPUT_SPEC, TorchModel
    from plyground.learning.network.untrained import untrained_weights

    shape, small = Shape(2, 8), samples_of(played_out(5, 1))
    learning = BatchNormModel(
        shape, untrained_weights(INPUT_SPEC, shape, 1), "cpu", samples[:300:5]
    )
    playing = TorchModel(shape, learning.weights(), "cpu").outputs(small).detach().numpy()
    learning.renormalisation = 0
    assert np.allclose(learning.outputs(small).detach().numpy(), playing, atol=0.01)
    learning.renormalisation = None
    assert not np.allclose(learning.outputs(small).detach().numpy(), playing, atol=0.01)


def test_a_long_game_gives_every_fourth_position():
    end = played_out(19, 1, 41)
    found = samples_of(end)
    assert list(found["policy"].argmax(1)) == end.moves[1::4]
    end.undo()
    assert samples_of(end)["marks"][0].tobytes() == observe(end.initial())[0]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("C3 R17 K10 D16", {"C3": 1, "G7": 2, "D6": 2}),
        ("C3 R17 K10", {"C3": 2, "G7": 1}),
        ("C3 K10 R17 K11", {}),
        ("A1 A2 K10 K11 E1 B2 K9 C2 B1 D2 C1 K8 D1 P1", None),
    ],
)
def test_a_cropped_board_keeps_the_corners_with_black_to_move(moves, expected):
    small = cropped(new_game("go:size=19", moves), 9)
    stones = {small.format_move(at): cell for at, cell in enumerate(small.cells()) if cell}
    # In the last case, the stone at P1 comes to stand on Black's last liberty.
    assert stones == (
        dict.fromkeys(("A2", "B2", "C2", "D2", "E1"), 2) if expected is None else expected
    )
    assert (small.rows, small.to_move) == (9, "first")


def test_labels_are_on_every_size_up_to_that_of_the_games():
    rng = random.Random(1)
    for size in (5, 9, 19):
        sizes = [label_size(size, rng) for _ in range(1000)]
        assert set(sizes) == set(range(5, size + 1))
        assert sizes.count(size) > 500


def test_a_run_directory_keeps_each_size_apart(samples, tmp_path):
    small, directory = samples_of(played_out(5, 1))[:10], RunDirectory(tmp_path, "ours", 1)
    for part in (samples[:20], small, samples[20:30]):
        directory.add(part)
    again = RunDirectory(tmp_path, "ours", 1)
    assert [each.tobytes() for each in again.samples(99)] == [
        small.tobytes(),
        samples[:30].tobytes(),
    ]
    assert [(size_of(each), len(each)) for each in again.samples(20)] == [(5, 5), (9, 15)]
    again.clear()
    assert not tmp_path.exists()


def test_muons_step_stretches_all_directions_alike():
    torch = pytest.importorskip("torch")
    from plyground.learning.network.muon import orthogonalize

    matrix = np.random.default_rng(1).normal(size=(8, 40)) * np.geomspace(1, 30, 8)[:, None]
    lengths = np.linalg.svd(orthogonalize(torch.tensor(matrix)).numpy(), compute_uv=False)
    assert 0.6 < min(lengths) <= max(lengths) < 1.3


def test_a_run_that_is_stopped_ends_with_the_same_weights(samples, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from plyground.learning.network import fitting

    monkeypatch.setattr(fitting, "CHECKPOINT_SECONDS", 0)
    few, shares = concatenate([samples[samples["is_held_out"]][:50], samples[:600]]), []

    small = samples_of(played_out(6, 1))

    def fit(name, last=2):
        def report(share, loss):
            shares.append(share)
            if share >= last:
                raise KeyboardInterrupt

        shares.clear()
        return fitting.fit(
            [few, small], Shape(2, 8), None, 3, RunDirectory(tmp_path / name, "", 1), 1, report
        )

    whole = fit("whole")
    with pytest.raises(KeyboardInterrupt):
        fit("cut", 0.5)
    assert fit("cut").weights == whole.weights
    assert shares[0] > 0.5


def train(line, capsys):
    status = main(shlex.split(f"train {line} --json"))
    out, err = capsys.readouterr()
    return json.loads(out) if status == 0 else err


def test_a_tiny_network_is_trained_goes_on_and_plays(stocked_library, tmp_path, capsys):
    first, second = tmp_path / "first.plym", tmp_path / "second.plym"
    report = train(f"go --out '{first}' {TINY} --epochs 4", capsys)
    assert report["positions"] > 3000
    assert report["validation"] < report["baseline"] - 0.3
    further = train(f"go --out '{second}' --from '{first}' --epochs 0.2 --workers 1", capsys)
    assert further["baseline"] == pytest.approx(report["validation"], abs=0.1)
    assert sorted(tmp_path.iterdir()) == [first, second]
    for keys in ("sims=8", "rank=3k"):
        position, player = new_game("go"), new_player(f"mcts:{keys},model={second}", seed=1)
        while position.to_move and not (result := player.think(position)).resign:
            position.play(result.move)
        assert len(position.moves) > 30


def test_games_of_several_sizes_give_a_network_for_any(stocked_library, plyground_home, capsys):
    out = plyground_home / "net.plym"
    line = f"go --out '{out}' {TINY} --epochs 0.1"
    train(line, capsys)
    assert model_file.load(out).family == "Go on 9x9"
    with Library(plyground_home) as library:
        library.add([reading.record_of(played_out(7, seed), GameInfo()) for seed in range(9)])
    train(line, capsys)
    position = new_game("go:size=13", "D4")
    assert new_player(f"mcts:sims=8,model={out}").think(position).move in position.legal_moves()


def test_a_teachers_labels_are_kept_for_later_runs(stocked_library, tmp_path, capsys):
    line = f"go --out '{tmp_path}/net.plym' {TINY} --positions 1500 --work '{tmp_path}/work'"
    first = train(f"{line} --teacher '{TEACHER}'", capsys)
    assert first["validation"] < first["baseline"]
    assert not model_file.load(tmp_path / "net.plym").knows_ranks
    assert train(f"{line} --teacher gone --epochs 1", capsys)["positions"] == first["positions"]


def test_a_cluster_gives_the_labels_that_this_machine_does(stocked_library, tmp_path, capsys):
    distributed = pytest.importorskip("distributed")
    line = f"go --out '{tmp_path}/net.plym' {TINY} --positions 900 --teacher '{TEACHER}'"
    settings = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.LocalCluster(
        protocol="tcp", host="127.0.0.1", processes=False, **settings
    ) as cluster:
        there = train(f"{line} --scheduler {cluster.scheduler_address}", capsys)
    assert there["validation"] == train(line, capsys)["validation"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("othello:size=6", "othello:size=6 has no patterns to learn"),
        ("go --play 5", "--play needs --network"),
        ("othello --epochs 2", "--epochs is for a network"),
        ("go --epochs nan", "--epochs must be a number"),
        ("go --from nothing.plym", "cannot be read"),
        (f"go --from '{ASSETS / 'models' / 'othello.plym'}'", "is for Othello on 8x8"),
        ("go --from x --blocks 3", "--from sets the size"),
        ("go --origin selfplay", "no finished games of Go"),
        ("go --positions 1 --workers 1", "too few games"),
        ("go --teacher no-such-teacher --workers 1", "could not be started"),
        ("go --teacher ''", "needs a command"),
        ("go --work no/such/folder --workers 1", "cannot be written"),
    ],
)
def test_bad_input_is_named(stocked_library, tmp_path, capsys, line, cause):
    assert cause in train(f"{line} --out '{tmp_path}/net.plym'", capsys)
    assert not (tmp_path / "net.plym").exists()


def test_without_pytorch_it_says_what_to_install(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "train extra" in train(f"go --out '{tmp_path}/net.plym'", capsys)
