"""Model files, and playing with them."""

import random
import zlib
from dataclasses import replace

import pytest

from plyground import ModelError, PlygroundError, new_game, new_player, search
from plyground.games.knowledge import knowledge_of
from plyground.games.rng import Rng
from plyground.models import model_file
from plyground.models.choice import evaluator_of
from plyground.players import parse_player
from plyground.search import Limits
from plyground.system.paths import ASSETS
from tests.games.samples import names
from tests.players.test_players import results

SHIPPED = ASSETS / "models" / "othello.plym"
MIDDLE = "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7 d7 g6 d8 c5 c6 c7 c8 b5"


@pytest.fixture
def path(tmp_path):
    feature_spec = knowledge_of(new_game("isolation")).feature_spec
    weights = random.Random(1).randbytes(2 * feature_spec.stages * feature_spec.size)
    path = tmp_path / "Doe, Jane=1" / "모델.plym"
    path.parent.mkdir()
    model_file.save(
        model_file.Model(feature_spec.family, weights, training={"source": "chance"}), path
    )
    return path


def signed(body):
    return body + zlib.crc32(body).to_bytes(4)


def test_a_file_of_version_1_has_this_form(tmp_path):
    head = b'plyground model 1\n{"family":"f","spread":3,"weights":4,"book":0,"training":{"a":1}}\n'
    (tmp_path / "m").write_bytes(signed(head + zlib.compress(b"\1\3\2\4")))
    assert model_file.load(tmp_path / "m") == model_file.Model(
        "f", b"\1\2\3\4", 3, training={"a": 1}
    )


def test_a_path_may_hold_commas_and_the_model_changes_the_play(path):
    spec = parse_player(f"alphabeta:model={path},depth=2")
    assert parse_player(str(spec)).values == spec.values
    position = new_game("isolation:rows=6,cols=7", "c3 d4")
    assert (
        new_player(spec).think(position).value
        != new_player("alphabeta:depth=2").think(position).value
    )
    assert position.evaluation() == new_game("isolation:rows=6,cols=7", "c3 d4").evaluation()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: b"", "is not a Plyground model"),
        (lambda data: b"(;GM[1])", "is not a Plyground model"),
        (lambda data: data[:-10], "is damaged"),
        (lambda data: data.replace(b"chance", b"change"), "is damaged"),
        (lambda data: signed(data[:-4].replace(b'"book": 0', b'"book": -12')), "is damaged"),
        (lambda data: signed(data[:-4].replace(b'"spread": 0', b'"spread": "0"')), "is damaged"),
        (lambda data: signed(b"plyground model 1\n" + b"[" * 100_000), "is damaged"),
        (lambda data: data.replace(b"model 1", b"model 3"), r"newer Plyground \(format 3\)"),
    ],
)
def test_a_bad_file_is_named(path, change, cause):
    path.write_bytes(change(path.read_bytes()))
    with pytest.raises(ModelError, match=cause):
        new_player(f"mcts:model={path}")


def test_a_missing_file_a_folder_and_a_wrong_game_are_named(path):
    with pytest.raises(ModelError, match="cannot be read"):
        new_player(f"minimax:model={path}.gone")
    with pytest.raises(ModelError, match="is not a Plyground model"):
        new_player(f"minimax:model={path.parent}")
    for game in ("go", "othello", "isolation:variant=knight"):
        with pytest.raises(ModelError, match=f"is for Isolation, queen variant, not for {game}"):
            new_player(f"minimax:model={path}").think(new_game(game))
    model_file.save(
        model_file.Model(knowledge_of(new_game("othello")).feature_spec.family, b"\0\0"), path
    )
    with pytest.raises(ModelError, match="is damaged"):
        new_player(f"minimax:model={path}").think(new_game("othello"))


def test_the_shipped_model_is_the_default_except_for_the_textbook_forms():
    def value(spec):
        return new_player(spec, 1).think(new_game("othello", MIDDLE)).value

    assert value("minimax:depth=3") == value(f"minimax:depth=3,model={SHIPPED}")
    assert (
        value("minimax:depth=3")
        == value("alphabeta:depth=3")
        != value("minimax:depth=3,model=none")
    )
    assert value("alphabeta:depth=3,plain=true") == value("minimax:depth=3,model=none")


def test_the_shipped_model_is_small_credits_its_data_and_beats_the_hand_written_evaluation():
    assert SHIPPED.stat().st_size < 6_000_000
    assert "WTHOR" in model_file.load(SHIPPED).training["source"]
    assert results("othello", "mcts:sims=200", "mcts:sims=200,model=none", 20)[1] >= 15


@pytest.mark.parametrize("name", ["othello", "othello-levels"])
def test_probcut_saves_nodes(name):
    model, position = model_file.load(SHIPPED.with_stem(name)), new_game("othello", MIDDLE)
    without = replace(model, spread=0, spreads=())
    full, cut = (
        search.pvs(position, Limits(depth=10), rng=Rng(1), evaluator=evaluator)
        for evaluator in (evaluator_of(each, position) for each in (without, model))
    )
    assert cut.nodes < full.nodes / 2
    assert cut.value == pytest.approx(full.value, abs=0.2)


@pytest.mark.parametrize("spreads", ["3", "[[]]", "[[1, -1]]", '[["1"]]', "[[1.5]]", "[[10001]]"])
def test_spreads_that_make_no_sense_are_damage(tmp_path, spreads):
    model_file.save(model_file.Model("f", bytes(4), spreads=((7,),)), path := tmp_path / "m")
    assert model_file.load(path).spreads == ((7,),)
    path.write_bytes(signed(path.read_bytes()[:-4].replace(b"[[7]]", spreads.encode())))
    with pytest.raises(PlygroundError, match="is damaged"):
        model_file.load(path)


def test_only_a_player_on_the_clock_follows_the_book():
    position = new_game("othello", "f5")

    def weighed(spec):
        return names(position, [each.move for each in new_player(spec).think(position).candidates])

    assert "d6" in weighed("alphabeta:time=0.01") <= {"d6", "f6"}
    assert weighed("alphabeta:depth=2") == {"d6", "f6", "f4"}
