"""The manual's Python examples and links. Its commands and its bot are run beside their tests."""

import doctest
import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
}


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def prose_of(page):
    return re.sub(r"```.*?```", "", PAGES[page], flags=re.DOTALL)


def anchors_of(page):
    """The headings, as GitHub turns them into anchors."""
    titles = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links_of(page):
    """The file and the anchor of each relative link."""
    for link in re.findall(r"\]\((?!https?:)([^)]*)\)", prose_of(page)):
        file, _, anchor = link.partition("#")
        yield (page.parent / file).resolve() if file else page, anchor


@pytest.mark.parametrize("page", [page for page in PAGES if ">>> " in PAGES[page]], ids=name_of)
def test_the_python_examples_print_what_the_manual_says(page):
    text = PAGES[page].replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, page.name, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 < attempted


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_relative_link_resolves(page):
    for target, anchor in links_of(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors_of(target), (target, anchor)


@pytest.mark.parametrize("index", [ROOT / "README.md", ROOT / "docs/README.md"], ids=name_of)
def test_the_index_leads_to_every_page(index):
    assert set(PAGES) - {target for target, _ in links_of(index)} <= {index, ROOT / "README.md"}


def test_the_notebook_runs_and_its_evaluation_beats_chance():
    notebook, names = (ROOT / "docs/guide/isolation.ipynb").read_text(encoding="utf-8"), {}
    for cell in json.loads(notebook)["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["scores"]["random"].wins > 80
