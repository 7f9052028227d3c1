import random
import sqlite3
from contextlib import closing, contextmanager

import pytest

from plyground.games import new_game
from plyground.play import autosave
from plyground.play.autosave import MAX_TAKEN_BACK, RETRY_SECONDS, Autosaver
from plyground.play.session import Session
from plyground.records.formats.sgf import markup
from plyground.records.library.filters import Filter
from plyground.records.library.store import FILE_NAME, Library
from plyground.records.reading import read_one
from plyground.records.tree import GameTree
from tests.play.helpers import WALLS, main_line, play, played, run, variations
from tests.records.samples import LESSON, OMITTED_PASS, RULE_BREAKER, TEXTS


class Program:
    """What the window does with the autosaver: it updates it after every action."""

    def __init__(self, folder, tasks):
        self.folder, self.tasks, self.saver = folder, tasks, Autosaver(folder)

    def begin(self, start, second="human", moves=""):
        start = new_game(start, moves) if isinstance(start, str) else start
        self.session = Session(start, "human", second, self.tasks, 1, 1, self.saver.ratings)
        self.do()

    def restart(self):
        self.saver.close()
        self.saver = Autosaver(self.folder)
        self.session = self.saver.last_unfinished(self.tasks)

    @property
    def controller(self):
        return self.session.controller

    def do(self, *actions):
        """Each is a method of the controller, a move's name, or a place for the cursor."""
        self.saver.update(self.controller, 0)
        for action in actions:
            if isinstance(action, int):
                self.controller.seek(action)
            elif hasattr(self.controller, action):
                getattr(self.controller, action)()
            else:
                play(self.controller, action)
            self.saver.update(self.controller, 0)

    def trees(self):
        with Library(self.folder) as library:
            return [GameTree.from_record(read_one(text)) for _, text in library.texts(Filter())]

    def saved(self):
        return [(main_line(tree), tree.info.result) for tree in self.trees()]

    @contextmanager
    def library_locked(self):
        with closing(sqlite3.connect(self.folder / FILE_NAME, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield


@pytest.fixture
def program(tmp_path, tasks, monkeypatch):
    monkeypatch.setattr(autosave, "LOCK_TIMEOUT", 0)
    yield (opened := Program(tmp_path, tasks))
    opened.saver.close()


def test_a_game_is_first_saved_when_something_happens(program):
    program.begin("othello", moves="f5")
    assert program.saved() == []
    program.do("d6")
    assert program.saved() == [("f5 d6", "")]
    program.do("resign")
    assert program.saved() == [("f5 d6", "W+R")]
    program.restart()
    assert program.session is None


def test_a_game_resigned_before_its_first_move_is_not_saved(program):
    program.begin("othello")
    program.do("resign")
    assert program.saved() == []


def test_a_resumed_game_has_its_cursor_its_variations_and_its_slot(program):
    program.begin("othello")
    program.do("f5 d6 c3", "undo", "undo", "f6 e6", "undo", "undo")
    program.restart()
    assert (played(program.controller), program.session.start.moves) == ("f5", [])
    assert variations(program.controller.tree) == ["f6 e6", "d6 c3"]
    program.do("f4")
    (tree,) = program.trees()
    tree.seek(1)
    assert variations(tree) == ["f4", "f6 e6", "d6 c3"]


def test_a_resumed_game_keeps_its_date(program):
    with Library(program.folder) as library:
        library.save(read_one(b"(;SZ[9]PB[human]PW[human]DT[2001-02-03];B[ee])"), None)
    program.restart()
    program.do("C3")
    assert [tree.info.date for tree in program.trees()] == ["2001-02-03"]


def test_a_game_that_ends_before_its_old_moves_is_saved_and_resumed_so(program):
    program.begin("othello")
    program.do("f5 d6 c3", 1, "play_on")
    assert program.saved() == [("f5", "")]
    program.restart()
    assert (program.controller.tree.is_at_end, variations(program.controller.tree)) == (
        True,
        ["d6 c3"],
    )


def test_a_format_without_variations_holds_the_game_as_finally_played(program):
    program.begin("tictactoe")
    program.do("a1 a2 b1", "undo", "c3")
    assert program.saved() == [("a1 a2 c3", "")]


def test_a_look_at_a_variation_saves_no_other_game(program):
    program.begin("othello")
    program.do("f5 d6", "undo", "f6", "resign", 1)
    program.controller.follow(program.controller.tree.node.variations[1])
    program.do()
    assert program.saved() == [("f5 f6", "W+R")]


def test_another_ending_to_a_finished_game_is_another_game(program):
    program.begin("tictactoe", moves="a1 a2 b1 b2")
    program.do("c1", "undo", "c3", "c2")
    assert program.saved() == [("a1 a2 b1 b2 c1", "B+"), ("a1 a2 b1 b2 c3 c2", "W+")]


def test_a_resigned_game_stays_unless_it_is_played_on(program):
    program.begin("go")
    program.do("E5 C3", "resign", "undo")
    assert program.saved() == [("E5 C3", "W+R")]
    program.do("D4", "resign", "undo", "undo", "G7")
    assert program.saved() == [("E5 C3 D4", "B+R"), ("E5 C3 G7", "")]


@pytest.mark.parametrize(("back", "games"), [(MAX_TAKEN_BACK, 1), (MAX_TAKEN_BACK + 1, 2)])
def test_playing_on_from_far_back_begins_another_game(program, back, games):
    program.begin("go", moves=WALLS)
    program.do("A1 A2", 12 - back, "J9")
    assert len(program.saved()) == games


def test_a_counted_game_is_saved_with_its_territory_and_a_recount_replaces_it(program):
    program.begin("go:size=5,komi=0.5", moves=WALLS)
    program.do("pass pass", "accept_count")
    (tree,) = program.trees()
    assert (tree.info.result, len(markup.shapes(tree.node, tree.position))) == ("B+4.5", 15)
    program.do("undo", "resume_play", "B3", "pass pass", "accept_count")
    assert program.saved() == [(f"{WALLS} B3 pass pass", "B+4.5")]


def test_a_game_begun_from_a_record_keeps_its_notes_but_not_its_players(program):
    lesson = GameTree.from_record(read_one(LESSON.encode()))
    lesson.seek(1)
    program.begin(lesson.fork())
    program.do("B2")
    (tree,) = program.trees()
    assert (tree.info[:5], tree.info.event) == (("human", "human", "", "", ""), "")
    tree.seek(1)
    assert (tree.root.comment, variations(tree)) == ("Look at A.", ["B2", "C7 G3", "D6 pass"])


def test_a_locked_library_is_tried_again_after_a_while(program):
    program.begin("tictactoe")
    program.do("a1")
    with program.library_locked():
        program.do("b1")
        program.begin("tictactoe")
        program.do("c3")
    program.saver.update(None, RETRY_SECONDS - 0.01)
    assert (program.saved(), "locked" in str(program.saver.error)) == ([("a1", "")], True)
    program.saver.update(None, RETRY_SECONDS)
    assert (program.saved(), program.saver.error) == ([("a1 b1", ""), ("c3", "")], None)


def test_what_cannot_be_saved_at_closing_goes_in_at_the_next_start(program):
    program.begin("othello")
    program.do("f5 d6")
    with program.library_locked():
        program.do("undo", "f6")
        program.saver.close()
    program.saver = Autosaver(program.folder)
    program.restart()
    assert (program.saved(), list((program.folder / "unsaved").iterdir())) == ([("f5 f6", "")], [])
    assert program.controller.tree.has_variations


def test_a_deleted_game_is_noticed(program):
    program.begin("tictactoe")
    program.do("a1")
    assert not program.saver.is_deleted(program.controller)
    with Library(program.folder) as library:
        library.delete(Filter())
    assert program.saver.is_deleted(program.controller)


@pytest.mark.parametrize("is_helped", [False, True])
def test_a_rated_game_is_still_rated_after_a_restart_unless_it_had_help(program, is_helped):
    program.begin("tictactoe", "adaptive")
    program.do("b2", *["undo"] * is_helped)
    program.session.rated_game.update(program.saver.slot_of(program.controller).id)
    program.restart()
    run(program.session)
    assert (program.session.rated_game is None) == is_helped != (program.session.b == "adaptive")
    assert not program.controller.was_helped


@pytest.mark.parametrize("text", [LESSON, RULE_BREAKER, OMITTED_PASS, TEXTS["plain"]], ids=range(4))
@pytest.mark.parametrize("second", ["human", "random"])
def test_whatever_a_person_does_the_main_line_is_saved(program, text, second):
    chance, tree = random.Random(1), GameTree.from_record(read_one(text.encode()))
    tree.seek(2)
    program.begin(tree.fork(), second)
    controller = program.controller
    for _ in range(80):
        controller.seek(controller.tree.cursor + chance.choice([0, 0, 0, 1, -1, -3]))
        for child in controller.tree.node.variations[-1:] * chance.randrange(2):
            controller.follow(child)
        program.do(chance.choice(["undo", "redo", "play_on", "resume_play", "return_to_main_line"]))
        if controller.awaits_human:
            move = chance.choice(controller.position.legal_moves())
            program.do(controller.position.format_move(move))
            line = main_line(controller.tree)
            # While it only repeats a finished game, that game stays as it is.
            assert any(m == line or (end and m.startswith(line)) for m, end in program.saved())
    assert controller.tree.has_variations
