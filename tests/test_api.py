"""The package as a script sees it, and the examples in its manual."""

import doctest
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

import plyground

DOCS = Path(__file__).parents[1] / "docs"


@pytest.mark.parametrize("page", ["api.md", "searches.md"])
def test_the_manuals_examples_run(page):
    text = (DOCS / page).read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 < attempted


@pytest.mark.parametrize(
    "page", [DOCS.parent / "README.md", *DOCS.glob("*.md")], ids=lambda p: p.name
)
def test_every_link_of_the_manual_leads_somewhere(page):
    def anchors(path):
        titles = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}

    text = page.read_text(encoding="utf-8")
    for file, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)


def test_importing_loads_no_heavy_library():
    program = "import plyground, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "plyground.players" in loaded
    assert not {"numpy", "pygame", "typer", "rich"} & set(loaded)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (("chess",), plyground.SpecError, "choose from go, othello, isolation, tictactoe"),
        (("go", "E5 I5"), plyground.NotationError, "move 2: 'I5' is not a move"),
        (("go", "E5,e5"), plyground.IllegalMoveError, "move 2: E5 is illegal: the cell is taken"),
        (("go", [40]), plyground.NotationError, "written as a string"),
        (("go", "", "X"), plyground.SpecError, "go takes no board; only othello does"),
        (("othello", "", 3), plyground.NotationError, "written as a string"),
    ],
)
def test_bad_input_raises_one_family_of_errors(arguments, error, message):
    with pytest.raises(error, match=message) as caught:
        plyground.new_game(*arguments)
    assert isinstance(caught.value, plyground.PlygroundError)
    assert isinstance(caught.value, ValueError)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
