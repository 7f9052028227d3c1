"""The Train screen."""

import shutil

import pygame
import pytest

from plyground.records.library.store import Library


def train(window, game):
    window.click("Train a machine")
    window.click(f"game {game}")
    return window.app.train_screen.trainer.loop(game)


def test_training_learns_stops_resumes_plays_and_starts_over(open_window, tmp_path):
    window = open_window()
    loop = train(window, "isolation")
    assert "Not trained yet" in window.text
    assert not window.find("Play against it").enabled
    window.click("Start")
    window.wait_until(lambda: loop.snapshots)
    window.click("Stop")
    window.settle()
    done = list(loop.snapshots)

    window = open_window()
    loop = train(window, "isolation")
    assert loop.snapshots == done
    window.click("Resume")
    window.wait_until(lambda: len(loop.snapshots) > len(done))
    window.click("Stop")
    window.settle()
    for _ in loop.snapshots[1:]:
        window.click("Snapshot: Less")
    window.click("Play against it")
    assert str(window.controller.lineup.specs["second"]).endswith("100-games.plym")
    window.play("c3")
    window.wait_until(lambda: len(window.position.moves) == 2)
    assert "your model" in window.text

    window.click("Back")
    window.click("more")
    window.click("Delete")
    window.click("Delete")
    window.settle()
    assert "Not trained yet" in window.text
    assert not loop.progress_file.folder.exists()
    with Library(tmp_path) as library:
        assert library.batches.all() == []


def test_tabular_learning_finishes_by_itself_and_stays_finished(open_window):
    window = open_window()
    loop = train(window, "tictactoe")
    window.click("Start")
    window.settle()
    window.wait()
    assert "learned all" in window.text
    assert loop.snapshots[-1].loss == 0 < loop.snapshots[0].loss

    window = open_window()
    train(window, "tictactoe")
    assert "learned all" in window.text
    assert not window.find("train").enabled


def test_damaged_progress_is_named_and_left_until_starting_over(window, tmp_path):
    (path := tmp_path / "training" / "tictactoe" / "progress.json").parent.mkdir(parents=True)
    path.write_text("{")
    train(window, "tictactoe")
    assert "is damaged" in window.text
    assert (window.find("train").enabled, path.read_text()) == (False, "{")


def test_a_folder_that_cannot_be_written_stops_it_with_a_message(window, tmp_path):
    (tmp_path / "training").write_text("in the way")
    train(window, "tictactoe")
    window.click("Start")
    window.settle()
    assert "cannot be written" in window.text


def test_a_networks_runs_are_kept_side_by_side_and_its_snapshots_go_everywhere(
    open_window, tmp_path
):
    pytest.importorskip("onnxruntime")
    window = open_window()
    window.click("Train a machine")
    window.click("game tictactoe")
    window.click("method Network")
    assert "Policy" in window.text
    window.click("New run")
    for name in ("Simulations: Less", "Size: Less", "Size: Less", "begin"):
        window.click(name)
    window.wait_until(lambda: window.screen.progress.models)
    window.click("Stop")
    window.settle()
    shutil.copytree(tmp_path / "training/networks/1", tmp_path / "training/networks/2")

    window = open_window()
    for name in ("Train a machine", "game tictactoe", "method Network", "runs"):
        window.click(name)
    window.click("Run 1 · 8 simulations · 1×8")
    (rating,), _ = window.screen.progress.charts
    assert (rating.own.name, [curve.name for curve in rating.others]) == ("1", ["2"])
    window.click("Map")
    window.click_at(window.point_of(4, window.screen.progress.start))
    window.wait_until(lambda: "How likely O" in window.text)
    window.click("Value")
    assert "The chances of O" in window.text

    window.click("more")
    window.click("Step through its search")
    window.settle()
    trace = window.screen.exploration.viewport.trace
    assert (trace.start.moves, sum(trace.priors[c] for c in trace.root.children) <= 1.001) == (
        [4],
        True,
    )
    for at in range(12):
        window.screen.exploration.playback.seek(at)
        window.send(pygame.WINDOWEXPOSED)
        assert "PUCT" in window.text
    window.press(pygame.K_ESCAPE)
    window.click("more")
    window.click("Enter it in the Arena")
    assert window.screen.form.game == "tictactoe"
    assert "networks" in window.screen.form.players[0]
    window.press(pygame.K_ESCAPE)
    window.click("Play against it")
    window.play("b2")
    window.wait_until(lambda: len(window.position.moves) == 2)
    window.click("Back")
    for name in ("more", "Delete", "Delete"):
        window.click(name)
    window.settle()
    assert [path.name for path in (tmp_path / "training/networks").iterdir()] == ["2"]


def test_a_damaged_run_is_named_and_can_be_deleted(window, tmp_path):
    (path := tmp_path / "training/networks/4/run.json").parent.mkdir(parents=True)
    path.write_text("{")
    window.click("Train a machine")
    assert "is damaged" in window.text
    for name in ("more", "Delete", "Delete"):
        window.click(name)
    window.settle()
    assert (path.parent.exists(), window.find("train").enabled) == (False, True)
