"""Version 2 of .plyg, as a person might write it."""

import pytest

from plyground import PlygroundError
from plyground.records.formats.sgf import markup
from plyground.records.tree import GameTree
from tests.play.helpers import main_line, variations
from tests.records.samples import read

HEAD = "plyground record 2\ngame: tictactoe:rows=3,cols=4\nmoves: "


def test_variations_comments_and_marks_are_read():
    notes = '{"comment": "가운데 (b2)", "marks": {"d3": "cross"}, "labels": {"a3": "A"}}'
    tree = GameTree.from_record(read(HEAD + f"b2{notes} a1 (b1 c1 (c2))\n(c3) d1 end (d2)"))
    assert (main_line(tree), variations(tree)) == ("b2 a1 d1", ["d2"])
    tree.seek(1)
    node, board = tree.node, tree.position
    assert variations(tree) == ["a1 d1", "b1 c1", "c3"]
    assert (node.comment, markup.shapes(node, board)) == ("가운데 (b2)", {11: "MA"})
    assert markup.labels(node, board) == {8: "A"}


def test_a_bare_line_is_still_written_as_version_1():
    assert read(HEAD + "b2 a1").text.startswith(b"plyground record 1\n")


def test_a_game_with_an_sgf_form_keeps_its_tree():
    text = 'plyground record 2\ngame: othello\nfirst: A\nmoves: f5 {"comment": "x"} d6 (f6)'
    assert read(text).text.endswith(b"PB[A];B[fe]C[x](;W[df])(;W[ff]))\n")


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("(a1)", "must come after"),
        ("a1 (b1", "not closed"),
        ("a1 )", "out of place"),
        ("a1 end b1", "out of place"),
        ("a1 b1 (a1)", "move 2, a1, is illegal"),
        ('a1 {"comment": ', "cannot be read"),
        ('a1 {"comment": 3}', "cannot be read"),
        ('a1 {"marks": {"b1": "star"}}', "cannot be read"),
        ('a1 {"labels": {"pass": "A"}}', "cannot be read|not a move"),
        ('a1 {"colour": "red"}', "cannot be read"),
        ("a1 " + '{"a":' * 5000, "cannot be read"),
    ],
    ids=range(11),
)
def test_a_fault_is_named(moves, cause):
    with pytest.raises(PlygroundError, match=cause):
        read(HEAD + moves)
