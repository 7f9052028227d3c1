"""The Train screen."""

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
    window.click("Start over")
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
