"""Edits of a game: each is stored at once, can be undone, and comes back from the record."""

import random
import sqlite3
from functools import partial

import pytest
from sgfmill import sgf

from plyground import PlygroundError, Side, new_game
from plyground.games.arranging import arranged
from plyground.play.study import Study, recover_studies
from plyground.records import editing, reading
from plyground.records.formats.sgf import markup
from plyground.records.library.filters import Filter, Origin
from plyground.records.library.store import FILE_NAME, Added, Library
from plyground.records.record import GameInfo
from plyground.records.tree import GameTree

GAMES = ("go:size=5", "othello:size=6", "isolation:rows=3,cols=6", "tictactoe:rows=6,cols=3,k=3")
COMMENTS = ("좋은 수", "悪手 ] \\ ( ) {", 'two\nlines "quoted"\nmoves: a1\nplyground record 1', "")


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path) as opened:
        yield opened


@pytest.fixture
def open_study(tmp_path):
    opened = []

    def open_(record, slot=None):
        opened.append(Study(record, tmp_path, slot))
        return opened[-1]

    yield open_
    for study in opened:
        study.close()


def record(game, moves="", **info):
    return reading.record_of(new_game(game, moves), GameInfo(**info))


def texts(library, **conditions):
    return [text for _kind, text in library.texts(Filter(**conditions))]


def outline(node, board):
    marks = markup.shapes(node, board), markup.labels(node, board)
    children = [outline(child, board) for child in node.children]
    return node.move, node.comment, marks, node.ends_line, children


def edit_at_random(study, rng):
    study.tree.go_to(rng.choices((0, 0, 0, 1), k=rng.randrange(8)))
    tree, choice = study.tree, rng.randrange(10)
    if choice < 5 and tree.position.to_move:
        study.play(rng.choice(tree.position.legal_moves()))
    elif choice == 5 and tree.cursor:
        study.edit(editing.delete if rng.random() < 0.5 else editing.promote)
    elif choice == 6:
        study.edit(lambda tree: tree.node.set_text("C", rng.choice(COMMENTS)))
    elif choice == 7:
        study.edit(partial(editing.set_fact, key="RE", text=rng.choice(("", "W+R"))))
    else:
        cell, tool = rng.randrange(tree.position.pass_move), rng.choice(("TR", "MA", "letter"))
        study.edit(partial(editing.toggle_mark, cell=cell, tool=tool))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_what_is_shown_is_what_is_stored_and_every_edit_is_undone(game, seed, library, open_study):
    study, rng = open_study(record(game)), random.Random(seed)
    states = [study.record.text]
    for _ in range(80):
        edit_at_random(study, rng)
        if study.record.text != states[-1]:
            states.append(study.record.text)
            [text] = texts(library)
            stored, board = GameTree.from_record(reading.read_one(text)), study.tree.position
            assert outline(stored.root, board) == outline(study.tree.root, board)
    for state in states[-2::-1]:
        study.undo()
        assert texts(library) == [state]
    while study.can_redo:
        study.redo()
    assert texts(library) == states[-1:]


def test_sgf_keeps_what_it_does_not_know_through_edits(open_study):
    study = open_study(
        reading.read_one(b"(;SZ[9]ZZ[a][b]TR[aa:bb];B[ee]QQ[x\\]y](;W[cc])(;W[gg]))")
    )
    study.tree.go_to([0, 1])
    study.edit(editing.promote)
    study.tree.seek(0)
    study.edit(partial(editing.toggle_mark, cell=0, tool="letter"))
    study.edit(partial(editing.set_fact, key="PB", text="이세돌 [9]"))
    root = sgf.Sgf_game.from_bytes(study.record.text).get_root()
    assert (root.get_raw_list("ZZ"), root[0].get_raw("QQ")) == ([b"a", b"b"], b"x\\]y")
    assert (root.get("LB"), root.get("TR")) == ([((8, 0), "A")], {(8, 1), (7, 0), (7, 1)})
    assert (root.get("PB"), root[0][0].get_move()) == ("이세돌 [9]", ("w", (2, 6)))


@pytest.mark.parametrize("game", GAMES[:2])
@pytest.mark.parametrize("has_moves", [False, True])
def test_pieces_are_set_up_at_the_start_or_within_a_game(game, has_moves, open_study):
    study = open_study(record(game))
    if has_moves:
        study.play(study.tree.position.legal_moves()[3])
    cells = b"\1\2" + study.tree.position.cells()[2:]
    study.edit(partial(editing.set_up, position=arranged(study.tree.position, cells, Side.SECOND)))
    for tree in (study.tree, GameTree.from_record(reading.read_one(study.record.text))):
        assert (tree.position.cells(), tree.position.to_move) == (cells, Side.SECOND)
        assert tree.cursor == 2 * has_moves


def test_a_new_komi_counts_and_nonsense_changes_nothing(open_study):
    study = open_study(record("go:size=5", "C3"))
    study.edit(partial(editing.set_fact, key="KM", text="0.5"))
    for key, text in (("KM", "six"), ("KM", "6.3"), ("RE", "who knows")):
        with pytest.raises(PlygroundError):
            study.edit(partial(editing.set_fact, key=key, text=text))
    assert study.tree.position.spec == "go:size=5,komi=0.5"


def test_a_line_with_an_illegal_move_cannot_become_the_main_line(open_study):
    study = open_study(before := reading.read_one(b"(;SZ[9];B[ee](;W[cc])(;W[ee]))"))
    study.tree.go_to([0, 1])
    with pytest.raises(PlygroundError, match="stone already"):
        study.edit(editing.promote)
    assert study.tree.to_record().text == before.text


def test_a_result_goes_with_the_move_that_gave_it(open_study):
    study = open_study(record("tictactoe", "a1 b1 a2 b2 a3"))
    study.edit(editing.delete)
    study.play(8)
    assert (study.record.info.result, len(study.record.moves)) == ("", 5)


def test_an_imported_game_is_edited_in_place_and_is_not_imported_again(library, open_study):
    [(game_id, _added)] = library.add([game := record("othello", "f5 d6")])
    study = open_study(game, library.load(game_id).slot)
    for text in COMMENTS[:2]:
        study.edit(lambda tree, text=text: tree.node.set_text("C", text))
    assert library.add([game]) == [(game_id, Added.DUPLICATE)]
    assert texts(library, origin=Origin.IMPORTED) == [study.record.text] != [game.text]


@pytest.mark.parametrize(("result", "studies"), [("", 1), ("W+R", 0)])
def test_a_game_that_is_still_being_played_is_studied_in_a_copy(
    library, open_study, result, studies
):
    game = record("othello", "f5", first="human", second="random", result=result)
    study = open_study(game, library.save(game, None))
    study.play(study.tree.position.legal_moves()[0])
    assert texts(library, origin=Origin.STUDY) == [study.record.text] * studies
    assert texts(library, origin=Origin.PLAYED) == [game.text if studies else study.record.text]


def test_the_moves_and_the_result_of_a_game_that_was_played_here_never_change(library, open_study):
    game = record("tictactoe", "a1 b1 a2 b2 c1 b3", first="human", second="random")
    study = open_study(game, library.save(game, None))
    study.tree.seek(4)
    study.play(6)
    study.edit(editing.promote)
    assert [each[2:] for each in library.head_to_head()] == [(0, 0, 1)]
    assert texts(library, origin=Origin.STUDY) == [study.record.text]


def test_the_last_move_of_a_game_with_a_result_is_corrected(open_study):
    study = open_study(record("go", "E5 C7", result="W+R"))
    study.edit(editing.delete)
    study.play(0)
    assert (study.record.moves, study.record.info.result) == ([40, 0], "W+R")


def test_two_windows_do_not_write_over_each_other(library, open_study):
    [(game_id, _added)] = library.add([game := record("tictactoe", "a1")])
    studies = [open_study(game, library.load(game_id).slot) for _ in range(2)]
    for move, study in enumerate(studies, start=1):
        study.play(move)
    assert texts(library) == [study.record.text for study in studies]


def test_an_edit_that_the_library_cannot_take_is_added_at_the_next_start(
    tmp_path, library, open_study, monkeypatch
):
    monkeypatch.setattr("plyground.play.study.LOCK_TIMEOUT", 0.01)
    library.add([record("go")])
    (other := sqlite3.connect(tmp_path / FILE_NAME)).execute("BEGIN IMMEDIATE")
    (study := open_study(record("tictactoe"))).play(4)
    assert ("locked" in str(study.error), study.is_kept) == (True, True)
    other.close()
    for _ in range(2):
        recover_studies(tmp_path)
    assert texts(library, origin=Origin.STUDY) == [study.record.text]
