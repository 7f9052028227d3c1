import xml.etree.ElementTree as ET

import pygame
import pytest

from plyground.games import GAMES, new_game
from plyground.search.traces import Kind, Method, Settings
from plyground.search.traces.recording import record
from plyground.ui import routes
from plyground.ui.boards import view_for
from plyground.ui.screens.explorer import narration
from plyground.ui.screens.explorer.lessons import lessons
from tests.games.samples import random_positions


def explore(window, game, moves="", method="minimax"):
    window.app.navigator.push(routes.Explorer(new_game(game, moves)))
    window.settle()
    window.click(f"method {method}")
    window.settle()
    return window.screen.exploration


def test_every_page_of_every_lesson_is_at_its_kind_of_step(window):
    window.click("Explorer")
    window.settle()
    exploration, texts = window.screen.exploration, ""
    for lesson in lessons():
        for page in lesson.pages:
            viewport = exploration.viewport
            assert exploration.lesson is lesson
            assert page.kind in (None, viewport.trace.steps[viewport.at].kind)
            texts += window.text
            window.press(pygame.K_n)
            window.settle()
    assert exploration.lesson is None
    assert all(words in texts for words in ("visited 225 nodes", "3 − 2 = 1", "√(ln 72 / 1)"))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("method", Method)
def test_every_step_has_a_sentence_and_a_highlighted_line(window, game, method):
    position = new_game(game, view_for(game).sample)
    trace = record(position, Settings(method, depth=2, sims=70))
    for at in (*range(min(400, trace.last)), trace.last):
        assert narration.sentence(trace, at)
        assert any(line.is_highlighted for line in narration.pseudocode(trace, at))


@pytest.mark.parametrize("spec", ["tictactoe", "tictactoe:rows=5,cols=7,k=4"])
def test_a_leafs_open_lines_give_the_kernels_evaluation(spec):
    for position in random_positions(spec, 20):
        first, second = view_for(spec).open_lines(position).values()
        assert len(first) - len(second) == position.evaluation()


def test_the_explorer_steps_runs_and_resets_from_the_keyboard(window):
    viewport = explore(window, "tictactoe", "a1 b2 c3 b1 b3").viewport
    window.press(pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_LEFT)
    assert viewport.at == 1
    window.press(pygame.K_s, pygame.K_s, pygame.K_SPACE)
    window.wait(1)
    assert 10 <= viewport.at <= 13
    window.wait_until(lambda: viewport.at == viewport.trace.last)
    assert "The answer" in window.text
    window.press(pygame.K_HOME)
    assert viewport.at == 0


def test_the_keyboard_walks_and_folds_the_tree(window):
    viewport = explore(window, "othello").viewport
    window.app.controls.focus = "tree"
    whole = viewport.layout.columns
    window.press(pygame.K_DOWN, pygame.K_RIGHT, pygame.K_RETURN)
    assert viewport.layout.folded == {viewport.trace.root.children[1]}
    assert viewport.layout.columns < whole
    window.click("Search from this node")
    window.settle()
    assert len(window.screen.exploration.position.moves) == 1


def test_the_pointer_pans_zooms_and_picks(window):
    viewport = explore(window, "othello").viewport
    x, y = window.find("tree").box.center

    def picture():
        return pygame.image.tobytes(window.app.display.surface, "RGB")

    window.press(pygame.K_PLUS)
    seen = {picture()}
    window.send(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
    window.hover((x - 200, y))
    window.send(pygame.MOUSEBUTTONUP, pos=(x - 200, y), button=1)
    assert viewport.selected is None
    seen.add(picture())
    window.send(pygame.MOUSEWHEEL, precise_y=-30)
    assert len(seen | {picture()}) == 3
    window.click_at((x + 22, window.find("tree").box.y + 50))
    assert viewport.selected is viewport.trace.root


def test_ordering_and_c_make_another_tree(window):
    exploration = explore(window, "othello", "f5 d6 c3", "alphabeta")
    window.press(pygame.K_END)
    before = exploration.viewport.trace.visited
    window.click("ordered")
    window.settle()
    assert exploration.node_counts[1:] == [before, exploration.viewport.trace.visited]
    assert exploration.viewport.at == exploration.viewport.trace.last
    window.click("method mcts")
    window.click("c minus")
    window.settle()
    assert exploration.viewport.trace.settings.c == 1.3


def test_typed_leaves_are_searched_and_bad_ones_named(window):
    window.click("Explorer")
    window.settle()
    window.click("lessons")
    window.click("Your own numbers")
    window.settle()
    window.click("leaves")
    window.press(pygame.K_a, mod=pygame.KMOD_CTRL)
    window.type("(5 7) (1 9")
    assert "brackets" in window.text
    window.type(")")
    window.settle()
    trace = window.screen.exploration.viewport.trace
    assert (trace.steps[-1].score, trace.steps[trace.find(Kind.CUT)].score) == (5, 1)


def test_the_tree_is_saved_as_it_stands(window, tmp_path, monkeypatch):
    explore(window, "go", "E5", "mcts")
    window.press(*[pygame.K_RIGHT] * 6)
    monkeypatch.setattr(
        window.app.files, "choose", lambda w, t, then, name: then([tmp_path / name])
    )
    for choice in range(3):
        window.click("save")
        window.click(f"choice {choice}")
        window.settle()
    assert (tmp_path / "mcts.dot").read_text().count("->") == 2
    assert "0/0" in [each.text for each in ET.parse(tmp_path / "mcts.svg").iter()]
    assert pygame.image.load(tmp_path / "mcts.png").width > 200


def test_the_three_searches_are_compared_and_escape_leads_back(window):
    explore(window, "tictactoe")
    explorer = window.screen
    window.press(pygame.K_c)
    window.wait_until(lambda: not window.screen.is_busy)
    assert "550 k" in window.text
    window.press(pygame.K_ESCAPE)
    assert window.screen is explorer


def test_leaving_ends_the_recording_and_coming_back_begins_it_again(window):
    exploration = explore(window, "othello")
    exploration.change(depth=5)
    window.app.navigator.push(routes.Lab())
    window.settle()
    assert exploration.viewport.trace.settings.depth == 4
    window.press(pygame.K_ESCAPE)
    window.settle()
    assert exploration.viewport.trace.settings.depth == 5
