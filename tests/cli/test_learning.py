import socket

import pytest

from plyground.models import model_file
from plyground.system import pool


def test_self_play_then_training_then_a_match(run, run_json, tmp_path):
    played = run_json("selfplay isolation --games 200 --batch first --seed 1 --workers 1")
    assert (played["games"], played["played"], played["batch"]) == (200, 200, "first")
    assert run_json("selfplay isolation --games 200 --batch first")["played"] == 0
    assert run_json("library list")["total"] == 0
    assert run_json("library list --batch first")["total"] == 200
    assert "first" in run("library batches").out
    trained = run_json(f"train isolation --out '{tmp_path}/m' --workers 1 --credit Ours")
    assert trained["positions"] > 1000
    assert 0 < trained["validation"] < trained["baseline"]
    assert model_file.load(tmp_path / "m").training["source"] == "Ours"
    player = f"'alphabeta:depth=3,model={tmp_path}/m'"
    assert run_json(f"match isolation {player} random --games 20 --seed 1")["wins"] >= 17
    assert run_json("library delete-batch first") == {"games": 200}
    assert run_json("library batches") == {"batches": []}


def test_training_by_playing_gives_its_rounds(run_json, tmp_path):
    trained = run_json(f"train isolation --out '{tmp_path}/m' --play 1 --workers 1")
    assert model_file.load(tmp_path / "m").training["positions"] == trained["positions"]
    assert run_json("library batches")["batches"][0]["games"] == trained["rounds"][-1]["games"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train othello --out {0}/m", "no finished games of Othello on 8x8"),
        ("train othello:size=6 --out {0}/m", "othello:size=6 has no patterns to learn"),
        ("train othello --out {0}/m --batch b", "there is no batch named 'b'"),
        ("train tictactoe --out {0}/none/m", "there is no such folder"),
        ("train tictactoe --out {0}", "it is a folder"),
        ("selfplay othello --games 1 --player human", "only in the window"),
        ("selfplay othello --games 1 --batch ''", "a batch's name"),
        ("selfplay othello --games 1 --player mcts:model={0}/m", "cannot be read"),
        ("selfplay go --games 1 --workers 1 --player gtp:no-such-engine", "could not be started"),
        ("library delete-batch b", "there is no batch named 'b'"),
        ("solve othello --model {0}/m", "cannot be read"),
    ],
)
def test_refusals(run, tmp_path, line, cause):
    result = run(line.format(tmp_path.as_posix()))
    assert (result.status, result.out) == (2, "")
    assert cause in result.err.splitlines()[-1]


def test_a_scheduler_that_is_not_there_is_named(run, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(pool, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = run(f"selfplay othello --games 1 --scheduler 127.0.0.1:{deaf.getsockname()[1]}")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert "cannot be used" in result.err


def test_a_network_learns_by_playing_on_a_cluster_goes_on_and_is_stepped_through(
    run, run_json, tmp_path, monkeypatch
):
    pytest.importorskip("onnxruntime")
    distributed = pytest.importorskip("distributed")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("plyground.learning.alphazero.trainer.has_torch", lambda: False)
    line = "train tictactoe --network --play 1 --out m --blocks 1 --channels 8 --work kept"
    settings = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.LocalCluster(
        protocol="tcp", host="127.0.0.1", processes=False, **settings
    ) as cluster:
        first, more = (run_json(f"{line} --scheduler {cluster.scheduler_address}") for _ in "12")
    assert {"games", "loss", "score", "rating"} <= first["rounds"][-1].keys()
    assert more["rounds"][: len(first["rounds"])] == first["rounds"]
    assert more["positions"] > first["positions"] > 0
    assert "other settings" in run(f"{line} --simulations 8").err
    assert run_json("tree tictactoe --player mcts:sims=20,model=m --out t.dot")["nodes"] == 20
    assert run_json("match tictactoe mcts:sims=30,model=m random --games 4")["losses"] < 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tictactoe --network", "needs --play"),
        ("tictactoe --play 1 --rate 0.1", "--rate is for --play SECONDS --network"),
        ("tictactoe --play 1 --network --rate 0", "--rate must be"),
        ("tictactoe --play 1 --network --epochs 2", "nothing from the library"),
        ("tictactoe --play 1 --network --from shipped", "no network is shipped"),
        ("go:rules=japanese --play 1 --network", "area rules"),
        ("othello --play 1 --depth 4", "--depth are for patterns"),
    ],
)
def test_options_that_do_not_go_together_are_named(run, tmp_path, line, cause):
    result = run(f"train {line} --out '{tmp_path}/m'")
    assert (result.status, cause in result.err, list(tmp_path.iterdir())) == (2, True, [])
