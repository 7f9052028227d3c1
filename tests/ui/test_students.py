"""One's own code, a class's bots, sweeps and practice in the window."""

from functools import partial

import pygame
import pytest

from plyground.games import custom, new_game
from plyground.system.paths import ASSETS
from plyground.teaching.drills import Ask
from plyground.ui import routes

EXAMPLES = ASSETS / "examples"


@pytest.fixture
def pick(window, monkeypatch):
    """Sets the file that the next dialog for a file answers with."""

    def pick(path):
        files = window.app.exporter.own_files.files
        monkeypatch.setattr(files, "choose", lambda kind, title, then: then([path]))
        monkeypatch.setattr(files, "choose_to_save", lambda title, name, then: then(path))

    return pick


def send_guarded(window, kind, **details):
    pygame.event.post(pygame.event.Event(kind, details))
    window.app.guarded_step()


def click(window, *names):
    for name in names:
        window.click(name)


def test_an_example_game_is_played_from_the_home_screen(window):
    click(window, "more", "Your own game", "Connect Four")
    window.play("d6")
    window.wait_until(lambda: len(window.position.moves) == 2)
    assert "Connect Four" in window.text


def test_a_game_that_hangs_is_an_error_and_the_window_goes_on(window, tmp_path, monkeypatch):
    source = (EXAMPLES / "nim.py").read_text().replace("end = (", "while True: pass\n        (")
    (path := tmp_path / "game.py").write_text(source)
    custom.allow(spec := f"custom:{path}")
    window.app.launcher.start_at(new_game(spec), "human", "human")
    window.wait()
    monkeypatch.setattr(window, "send", partial(send_guarded, window))
    window.play("a1")
    window.wait()
    assert "game.py did not answer" in window.text
    assert "unexpected" not in window.text


def test_an_evaluation_from_the_template_plays_and_its_output_is_shown(window, pick, tmp_path):
    pick(path := tmp_path / "mine.py")
    click(window, "isolation set-up", "Algorithms…", "second kind minimax", "second eval")
    click(window, "Make one from a template…")
    path.write_text(path.read_text() + "print('my own words')")
    click(window, "Start")
    window.play("c3")
    window.wait_until(lambda: len(window.position.moves) == 2)
    click(window, "Output")
    assert "my own words" in window.text


def test_the_explorer_shows_ones_values_and_follows_the_file(window, pick, tmp_path):
    pick(path := tmp_path / "mine.py")
    path.write_text("def evaluate(position): return 7")
    window.app.navigator.push(routes.Explorer())
    window.settle()
    (exploration := window.screen.exploration).set_root(new_game("tictactoe"))
    window.settle()
    click(window, "eval", "Choose a Python file…")
    for value in (7, 12.5):
        path.write_text(f"def evaluate(position): return {value}")
        window.wait()
        window.settle()
        trace = exploration.viewport.trace
        assert trace.steps[trace.last].score == value


def test_the_arena_checks_a_folder_and_plays_it_against_a_fixed_opponent(window, pick, tmp_path):
    (folder := tmp_path / "class").mkdir()
    (folder / "good.py").write_text("def choose_move(at): return at.legal_moves()[0]")
    (folder / "bad.py").write_text("def choose_move(at): return [][0]")
    pick(folder)
    click(window, "Arena")
    form = window.screen.form
    form.game, form.players, form.games, form.opponents = "tictactoe", ["level:1", "random"], 2, 1
    click(window, "bots", "Add a folder of bots…", "bots", "Check the bots")
    window.settle()
    assert "Without a fault: 1." in window.text
    window.press(pygame.K_ESCAPE)
    click(window, "run")
    window.settle()
    assert "6 of 6 games" in window.text
    assert "forfeited 2 games" in window.text


def test_a_sweep_is_played_and_saved(window, pick, tmp_path):
    click(window, "more", "Sweep")
    window.screen.game = "tictactoe"
    window.screen.pattern.set("mcts:sims={1,300")
    window.screen.against.set("random; level:1")
    click(window, "run")
    assert "braces do not match" in window.text
    window.screen.pattern.set("mcts:sims={1,300}")
    click(window, "run")
    window.settle()
    pick(path := tmp_path / "sweep.csv")
    click(window, "Save as CSV")
    window.settle()
    assert len(path.read_text(encoding="utf-8-sig").splitlines()) == 5


def test_practice_checks_each_answer_and_exports_its_key(window, pick, tmp_path):
    click(window, "more", "Practice", "answer")
    window.type("99")
    window.press(pygame.K_RETURN)
    assert "No, the answer was" in window.text
    while question := window.screen.question:
        if question.ask is Ask.CUT:
            click(window, "Cut them off" if question.answer else "Go on")
        else:
            click(window, "answer")
            window.type(f"{question.answer:g}")
            window.press(pygame.K_RETURN)
    count = len(window.screen.marks)
    assert f"Right answers: {count - 1} of {count}." in window.text
    for name in ("Worksheet", "Answer key"):
        pick(tmp_path / f"{name}.svg")
        click(window, "worksheet", f"{name} (SVG)")
        window.settle()
    sheet, key = ((tmp_path / f"{n}.svg").read_text("utf-8") for n in ("Worksheet", "Answer key"))
    assert "∞" in key
    assert "∞" not in sheet
