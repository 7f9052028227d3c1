import shlex
import xml.etree.ElementTree as ET

import pytest
from PIL import Image


@pytest.mark.parametrize(
    "player", ["minimax:depth=3", "alphabeta:depth=4,plain=true", "mcts:sims=80,plain=true"]
)
def test_a_tree_has_the_answer_of_the_plain_search(run_json, tmp_path, player):
    position = f"tictactoe --moves 'a1 b2' --player {player} --seed 2"
    drawn = run_json(f"tree {position} --out {shlex.quote(str(tmp_path / 't.dot'))}")
    analysed = run_json(f"analyze {position}")
    assert drawn == pytest.approx({key: analysed[key] for key in drawn})
    assert (tmp_path / "t.dot").read_text().startswith("digraph")


def test_each_format_holds_the_whole_small_tree(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("t.svg", "t.PNG", "t.dot"):
        run(f"tree isolation:rows=2,cols=3,blocked=c2 --player minimax:depth=9 --out {name}")
    assert (tmp_path / "t.dot").read_text().count("->") == 224
    uses = ET.parse("t.svg").iter("{http://www.w3.org/2000/svg}use")
    assert sum("#BOARD" in use.attrib.values() for use in uses) == 225
    with Image.open("t.PNG") as picture:
        assert picture.width > 86 * 90
        assert len(picture.getcolors(1 << 20)) > 50


def test_a_review_prints_the_graph_and_the_worst_moves(run, run_json, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "g.txt").write_text("e6 f4 e3 f6 g5 d6 e7 f5 c5")
    found = run_json("review g.txt --player alphabeta:depth=4")
    assert (len(found["values"]), found["values"][-1]) == (10, 1)
    assert (found["worst"][0]["number"], found["worst"][0]["move"]) == (8, "f5")
    assert "100% |" in run("review g.txt --player alphabeta:depth=2").out
    assert "no values" in run("review g.txt --player random").err
