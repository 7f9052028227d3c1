"""What the release stored opens whole. Internal names serve only where no command shows a field."""

import dataclasses
import hashlib
import json
from contextlib import closing
from pathlib import Path

import pytest

from plyground import new_game, new_player
from plyground.games import level_set_of
from plyground.learning.network.run_directory import RunDirectory
from plyground.learning.progress_file import ProgressFile
from plyground.learning.training_loop import loop_for
from plyground.models import model_file
from plyground.play.autosave import Autosaver
from plyground.rating.store import RatingStore
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.records.library.tournaments import Tournaments
from plyground.system.pool import process_pool
from plyground.system.tasks import BackgroundTasks
from plyground.ui.services.settings import SettingsFile

RELEASE = json.loads((Path(__file__).parent / "e325655/stored.json").read_bytes())

pytestmark = pytest.mark.usefixtures("stored")


def plain(value):
    return json.loads(json.dumps(value))


def within(found, released):
    """`found`, without the keys that have been added since the release."""
    if isinstance(found, dict) and isinstance(released, dict):
        return {key: within(found[key], released[key]) for key in released if key in found}
    if isinstance(found, list) and isinstance(released, list) and len(found) == len(released):
        return list(map(within, found, released))
    return found


def assert_holds(found, released):
    assert within(plain(found), released) == released


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def json_in(name):
    """The contents of a stored file, without its version."""
    content = json.loads(Path(name).read_bytes())
    assert content.pop("version") == 1
    return content


def unlisted(folder):
    """What the library holds and no command prints."""
    with Library(folder) as library:
        events, entries = Tournaments(library), list(library.find(Filter(with_batches=True)))
        return {
            "games": [
                [each.id, digest(each.board), each.is_own, library.load(each.id).undone]
                for each in entries
            ],
            "rivalries": library.head_to_head(),
            "tournaments": [
                [each.id, each.settings[:4], each.played, [g[:3] for g in events.results(each.id)]]
                for each in events.all()
            ],
        }


def model_in(name):
    model = model_file.load(Path(name))
    about = {key: getattr(model, key) for key in ("family", "spread", "shape", "knows_ranks")}
    numbers = {"weights": digest(model.weights), "book": digest(model.book.data)}
    return about | numbers | {"training": model.training}


def samples_in(directory):
    (samples,) = directory.samples(1000)
    return {field: digest(samples[field].tobytes()) for field in samples.dtype.names}


@pytest.mark.parametrize("line", RELEASE["answers"])
def test_a_command_gives_the_same_answer(line, answer):
    assert_holds(answer(line), RELEASE["answers"][line])


@pytest.mark.parametrize("filters", RELEASE["filters"])
def test_a_filter_finds_the_same_games(filters, answer):
    found = answer(f"library list {filters}")["games"]
    assert [game["id"] for game in found] == RELEASE["filters"][filters]


@pytest.mark.parametrize("line", RELEASE["exports"])
def test_the_library_gives_each_games_whole_text(line, output):
    output(line)
    assert Path(line.split()[2]).read_text("utf-8").splitlines() == RELEASE["exports"][line]


def test_boards_rivalries_and_tournaments(stored):
    assert plain(unlisted(stored)) == RELEASE["unlisted"]


def test_the_unfinished_game_goes_on_where_it_stood_and_is_still_rated(stored):
    with (
        closing(Autosaver(stored)) as autosaver,
        closing(BackgroundTasks()) as worker,
        Library(stored) as library,
    ):
        session = autosaver.resume(library.unfinished(), worker)
    controller = session.controller
    assert controller.position.moves == new_game("othello", "f5 d6 c3 d3").moves
    assert [controller.position.format_move(node.move) for node in controller.tree.line[5:]] == [
        "c4",
        "f4",
    ]
    assert list(map(str, controller.lineup.specs.values())) == ["human", "level:3"]
    assert session.rated_game is not None


def test_a_game_that_was_left_unsaved_is_taken_up(stored):
    with closing(Autosaver(stored)) as autosaver, closing(BackgroundTasks()) as worker:
        controller = autosaver.last_unfinished(worker).controller
    assert (controller.position.spec, controller.position.moves) == ("isolation", [12, 5, 24])
    assert list(map(str, controller.lineup.specs.values())) == ["human", "mcts"]


def test_a_plyg_file_keeps_every_key(output):
    output("convert games.plyg again.plyg")
    lines = Path("games.plyg").read_text("utf-8").splitlines()
    assert "venue: The attic" in lines
    assert Path("again.plyg").read_text("utf-8").splitlines() == lines


def test_the_games_of_a_plyg_file(output):
    games = output("read games.plyg --json").splitlines()
    assert_holds(list(map(json.loads, games)), RELEASE["plyg"])


def test_settings(stored):
    released, file = json_in("settings.json"), SettingsFile(stored)
    assert_holds(dataclasses.asdict(file.load()), released)
    assert file.problems == []


@pytest.mark.parametrize(("game", "level_set", "level"), RELEASE["careers"])
def test_ratings(game, level_set, level, stored):
    released, position = json_in("ratings.json")["games"][level_set], new_game(game)
    history = RatingStore(stored).history(level_set_of(position))
    assert [[*result[:3], *result.after] for result in history.results] == released
    if level_set == "go, other boards":  # Its levels are others than the release's.
        gaps = [abs(each.rating - released[-1][3]) for each in history.level_set.levels]
        level = 1 + gaps.index(min(gaps))
    assert history.level == level


def test_training_goes_on_from_its_progress(stored):
    released = json_in("training/tictactoe/progress.json")["rounds"]
    progress_file = ProgressFile(stored / "training/tictactoe")
    assert_holds([each._asdict() for each in progress_file.read()], released)
    assert all(progress_file.model_of(each).is_file() for each in progress_file.read())
    with Library(stored) as library, process_pool(1) as pool:
        next(loop_for("tictactoe", progress_file, "training tictactoe", 1).rounds(library, pool))
    assert [each.games for each in progress_file.read()] == [10, 20, 30]


def test_samples_and_their_checkpoint(stored):
    released = json_in("network.work/lessons.json")
    directory = RunDirectory(stored / "network.work", released.pop("source"), None)
    assert {key: getattr(directory, key) for key in released} == released
    assert_holds(samples_in(directory), RELEASE["lessons"])
    (checkpoint,) = directory.folder.glob("*.checkpoint")
    assert directory.checkpoint(checkpoint.stem) == checkpoint.read_bytes()[:-4]


def test_a_networks_training_ends_from_its_checkpoint(stored, answer):
    pytest.importorskip("torch")
    before = {path: path.stat().st_mtime_ns for path in (stored / "network.work").iterdir()}
    size = "--positions 20 --epochs 3 --blocks 1 --channels 4"
    trained = answer(f"train go --out again.plym --work network.work {size} --workers 1")
    assert (trained["positions"], trained["validation"]) == pytest.approx((16, 5.9623), abs=1e-3)
    # A step that was taken again would have written a checkpoint.
    assert {path: path.stat().st_mtime_ns for path in (stored / "network.work").iterdir()} == before


@pytest.mark.parametrize("name", RELEASE["models"])
def test_a_models_contents(name):
    assert_holds(model_in(name), RELEASE["models"][name])


@pytest.mark.parametrize("case", RELEASE["searches"])
def test_a_model_guides_a_search_as_it_did(case):
    spec, game, *moves = case.split()
    result = new_player(spec, seed=1).think(new_game(game, " ".join(moves)))
    found = [result.move, result.nodes, result.candidates[0].nodes, result.value]
    assert found == pytest.approx(RELEASE["searches"][case], abs=1e-5)


def test_a_models_book_narrows_the_choice():
    position = new_game("othello", "e6")
    result = new_player("alphabeta:time=0.05,model=book.plym", seed=1).think(position)
    assert [each.move for each in result.candidates] == RELEASE["book"]


@pytest.mark.parametrize("keys", ["", "rank=5k,"])
def test_a_network_plays(keys):
    pytest.importorskip("onnxruntime")
    position = new_game("go", "E5 C4")
    result = new_player(f"mcts:sims=8,{keys}model=network.plym", seed=1).think(position)
    assert result.move in position.legal_moves()
