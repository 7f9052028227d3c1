"""The study board, through real events."""

import random

import pygame
import pytest

from plyground.games import new_game
from plyground.records.formats.sgf import markup
from plyground.records.formats.sgf.node import Node
from plyground.records.library.filters import Filter
from plyground.records.library.store import Library
from plyground.records.tree import GameTree
from plyground.ui import routes
from plyground.ui.boards import overlay
from plyground.ui.screens.study.tree_layout import TreeLayout
from plyground.ui.screens.study.tree_view import PITCH
from tests.peers import ourselves
from tests.play.helpers import main_line
from tests.records.samples import LESSON, read

FFO_1 = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X"


@pytest.fixture
def stored(tmp_path):
    """The tree of the newest game in the library."""

    def stored_():
        with Library(tmp_path) as library:
            return GameTree.from_record(read([*library.texts(Filter())][-1][1]))

    return stored_


@pytest.fixture
def lesson(window, tmp_path):
    (path := tmp_path / "lesson.sgf").write_text(LESSON, encoding="utf-8")
    window.app.settings.change(motion=False)
    window.app.drop([path])
    window.settle()
    return window


@pytest.fixture
def drawn(monkeypatch):
    """The tags and the numbers on the board in the last frame."""
    seen, tags, numbers = {}, overlay.draw_tags, overlay.draw_numbers
    monkeypatch.setattr(overlay, "draw_tags", lambda p, t: (seen.update(tags=t), tags(p, t)))

    def draw_numbers(painter, shown, as_pieces):
        seen["line" if as_pieces else "numbers"] = {cell: n for cell, (n, _side) in shown.items()}
        numbers(painter, shown, as_pieces)

    monkeypatch.setattr(overlay, "draw_numbers", draw_numbers)
    return seen


def study(window, position):
    window.app.settings.change(motion=False)
    window.app.navigator.push(routes.study_of(GameTree.from_position(position)))
    window.wait(0)


def point(window, name):
    return window.point_of(window.screen.position.parse_move(name), window.screen.position)


def test_a_variation_is_added_promoted_deleted_and_brought_back(lesson, stored, tmp_path):
    lesson.press(pygame.K_RIGHT)
    lesson.click_at(point(lesson, "B2"))
    lesson.press(pygame.K_t)
    assert main_line(stored()) == "E5 B2"
    lesson.press(pygame.K_DELETE)
    assert main_line(stored()) == "E5 C7 G3"
    lesson.click("Undo the edit")
    assert main_line(stored()) == "E5 B2"
    assert (tmp_path / "lesson.sgf").read_text(encoding="utf-8") == LESSON


def test_a_comment_is_typed_through_an_input_method_and_undone_as_one_edit(lesson, stored):
    lesson.press(pygame.K_RIGHT)
    lesson.click("comment")
    lesson.type("良い手")
    lesson.press(pygame.K_RETURN)
    lesson.send(pygame.TEXTEDITING, text="한", start=0, length=1)
    assert stored().main_line[1].comment == "良い手\n한"
    lesson.type("한 수")
    lesson.press(pygame.K_UP, pygame.K_HOME)
    lesson.type("「")
    lesson.click("Next move")
    assert [node.comment for node in stored().main_line[1:3]] == [
        "「良い手\n한 수",
        "The main line.",
    ]
    lesson.press(pygame.K_z)
    assert stored().main_line[1].comment == ""


def test_marks_and_facts_are_stored_and_the_file_opens_with_them(lesson, stored, tmp_path):
    lesson.press(pygame.K_END)
    for tool, name in (("tool SQ", "A1"), ("tool number", "B1"), ("tool number", "C1")):
        lesson.click(tool)
        lesson.click_at(point(lesson, name))
    lesson.press(pygame.K_a)
    for key, text in (("PW", "井山"), ("RE", "nobody")):
        lesson.click(key)
        lesson.press(pygame.K_a, mod=pygame.KMOD_CTRL)
        lesson.type(text)
    assert "Write a result as" in lesson.text
    lesson.app.drop([tmp_path / "lesson.sgf"])
    lesson.settle()
    for tree in (stored(), lesson.screen.tree):
        end, board = tree.main_line[-1], tree.position
        assert (markup.shapes(end, board), markup.labels(end, board)) == (
            {72: "SQ"},
            {73: "1", 74: "2"},
        )
        assert tree.info.second == "井山"


def test_the_wheel_the_tree_the_jump_and_autoplay_move_the_cursor(lesson, drawn):
    tree, box = lesson.screen.tree, lesson.find("tree").box
    lesson.hover(point(lesson, "E5"))
    lesson.send(pygame.MOUSEWHEEL, precise_y=-2.0)
    lesson.press(pygame.K_DOWN)
    assert tree.path == [0, 1]
    lesson.click_at((box.x + 8 + 3.5 * PITCH, box.y + 4 + PITCH / 2))
    assert tree.path == [0, 0, 0]
    lesson.press(pygame.K_n, pygame.K_j)
    lesson.type("2")
    lesson.press(pygame.K_RETURN)
    assert drawn["numbers"] == {40: 1, 20: 2}
    lesson.press(pygame.K_SPACE)
    lesson.wait_until(lambda: tree.is_at_end)
    assert lesson.find("Autoplay")


def test_every_move_has_its_exact_score_and_pointing_at_one_shows_only_its_line(window, drawn):
    study(window, position := new_game("othello", board=FFO_1))
    window.settle()
    figures = {position.format_move(cell): tag.texts[0] for cell, tag in drawn["tags"].items()}
    assert [figures[name] for name in ("g8", "h1", "h7", "g2")] == ["+18", "+12", "+6", "−24"]
    assert len(figures) == len(position.legal_moves())
    for place in (point(window, "h1"), window.find("candidate 1").box.center):
        window.hover(place)
        assert (drawn["tags"], drawn["line"][7], len(drawn["line"]) > 4) == ({}, 1, True)


def test_people_of_a_rank_are_shown_in_place_of_the_candidates(window, drawn):
    study(window, new_game("go", "E5"))
    window.click("People")
    window.wait_until(lambda: drawn["tags"])
    shares = [int(tag.texts[0].removesuffix("%")) for tag in drawn["tags"].values()]
    assert 30 < sum(shares) <= 104
    window.click("Territory")
    assert not drawn["tags"]


def test_an_engine_is_named_once_and_then_analyses_and_plays(open_window):
    study(window := open_window(), new_game("go:size=5", "C3"))
    for name in ("analyst", "Engines…"):
        window.click(name)
    for key, text in (
        ("name", "둘째"),
        ("command", command := ourselves("go").removeprefix("gtp:")),
    ):
        window.click(f"engine's {key}")
        window.type(text)
    window.click("Save the engine")
    window.wait_until(lambda: (found := window.screen.analysis.result) and found.ownership)
    window = open_window()
    for name in ("go set-up", "details", "second kind gtp", "Your engines", "둘째"):
        window.click(name)
    assert window.app.settings.setup_of("go").playing[1] == f"gtp:{command}"


def test_a_review_is_stored_with_its_game_and_edits_outlast_the_table(start_game, open_window):
    window = start_game("tictactoe", "human", "human")
    window.play("a1 b1 b2 c3 a2 c2 a3")
    window.click("Review")
    window.wait_until(lambda: window.screen.review.reviewer.review.is_finished)
    window.press(pygame.K_HOME, pygame.K_f)
    window.click("Try the better move")
    window.press(pygame.K_ESCAPE, pygame.K_i)
    assert window.screen.tree.has_variations
    window = open_window()
    for name in ("Library", "game 1"):
        window.click(name)
        window.settle()
    assert "Move 2: b1" in window.text
    assert not window.screen.review.reviewer.is_running


def test_games_are_queued_and_explored(window):
    window.app.drop(
        "".join(
            f"plyground record 1\ngame: tictactoe\nmoves: {m}\n"
            for m in ("a1 b2", "c3 b2 a1", "b2")
        )
    )
    window.settle()
    window.click("Review these games")
    window.wait_until(lambda: "Reviewed: 3 games" in window.text)
    study(window, new_game("tictactoe"))
    window.press(pygame.K_o)
    window.wait_until(lambda: "Played" in window.text)
    assert [each.games for each in window.screen.tabs["Openings"].continuations] == [2, 1]
    study(window, new_game("othello", "c4 e3 f6 e6 f5 c5"))
    window.press(pygame.K_o)
    assert "Tiger · 虎定石" in window.text


@pytest.mark.parametrize("seed", range(5))
def test_no_two_nodes_or_lines_of_the_tree_share_a_place(seed):
    rng, nodes = random.Random(seed), [Node([])]
    for _ in range(300):
        (parent := rng.choice(nodes[-12:])).children.append(child := Node([]))
        parent.ends_line |= rng.random() < 0.05
        nodes.append(child)
    layout = TreeLayout(nodes[0])
    assert len(layout.nodes) == len(nodes)
    stems = []
    for node in nodes:
        column, row = layout.places[node]
        rows = [layout.places[child][1] for child in node.children]
        assert rows == sorted(rows)
        stems += [(column, each) for each in range(row + 1, max(rows, default=row) + 1)]
    assert len({*stems, *layout.nodes}) == len(stems) + len(nodes)
