"""`--file`, `analyze --all`, the review's keys, and pictures from `convert`."""

import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from plyground import new_game
from tests.shared import shared_file

KO = "(;SZ[5]KM[0.5];B[ba];W[ca];B[ab];W[db];B[bc];W[cc];B[cb];W[bb];B[];W[ee])"


@pytest.fixture
def ko(tmp_path):
    (tmp_path / "ko.sgf").write_text(KO)
    return tmp_path / "ko.sgf"


@pytest.fixture
def noughts(tmp_path):
    (path := tmp_path / "game.plyg").write_text(
        "plyground record 1\ngame: tictactoe\nmoves: a1 b1 b2"
    )
    return path


def test_every_published_score_of_the_first_ffo_problems(run_json):
    for line in shared_file("othello/fforum-1-19.obf").read_text().splitlines()[:7]:
        published = {m.lower(): int(s) for m, s in re.findall(r"([A-H]\d):([-+]\d+)", line)}
        found = run_json(f'analyze othello --board "{line[:66]}" --all')
        assert {each["move"]: each["lead"] for each in found["candidates"]} == published
        assert found["lead"] == max(published.values())


@pytest.mark.parametrize("player", ["alphabeta:depth=3", "minimax:depth=1", "mcts:sims=20"])
@pytest.mark.parametrize("game", ["othello", "isolation", "tictactoe", "go:size=5"])
def test_with_all_every_legal_move_has_a_value_and_none_a_bound(run_json, game, player):
    found, position = run_json(f"analyze {game} --player {player} --all"), new_game(game)
    moves = sorted(position.parse_move(each["move"]) for each in found["candidates"])
    assert moves == sorted(position.legal_moves())
    assert all(each["exact"] for each in found["candidates"])
    assert found["lead"] is None or position.game.grading


def test_a_proven_win_says_how_soon_it_comes(run, noughts):
    assert re.search(r"b2 +\+1.000 +win in 3", run(f"analyze --file {noughts} --at 2 --all").out)


def test_a_position_comes_from_a_record(run_json, noughts):
    for options, moves in (("", "a1 b1 b2"), ("--at 0", ""), ("--at 1 --moves c3", "a1 c3")):
        expected = run_json(f"show tictactoe --moves '{moves}'")
        assert run_json(f"show --file {noughts} {options}") == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("show", "name a GAME"),
        ("show go --at 1", "--at needs --file"),
        ("show --file {0} --at 4", "its last move, which is 3"),
        ("show go --file {0}", "a game of tictactoe"),
        ("analyze go --all --player random", "gives no values"),
        ("review {0} --out {0}", "the same file"),
        ("review {0} --out {0}.sgf", "cannot hold"),
        ("review {0} --out {0}/no/x.plyg", "folder does not exist"),
        ("convert {0} {0}.plyg --at 1", "only for a picture"),
        ("convert {0} {0}/no/x.png", "cannot be written"),
    ],
)
def test_bad_input_is_named(run, noughts, line, cause):
    result = run(line.format(noughts))
    assert (result.status, cause in result.err) == (2, True), result.err


def test_the_review_grades_every_move_and_writes_the_game(run_json, ko):
    found = run_json(f"review {ko} --player mcts:sims=30 --out {ko}.sgf")
    assert (len(found["leads"]), len(found["values"]), len(found["moves"])) == (11, 11, 10)
    for each, before, after in zip(
        found["moves"], found["leads"], found["leads"][1:], strict=False
    ):
        fall = (before - after) * (1 if each["side"] == "first" else -1)
        assert each["lost"] == pytest.approx(0 if each["move"] == each["best"] else max(fall, 0))
    assert all(0 <= figure <= 100 for figure in found["accuracy"].values())
    assert run_json(f"read {ko}.sgf")["moves"] == [each["move"] for each in found["moves"]]


def test_a_diagram_numbers_each_point_once_and_has_the_rest_in_footnotes(run, ko):
    ko.write_text(KO.replace("B[];W[ee]", "B[];W[cb]"))
    assert run(f"convert {ko} {ko}.svg").status == 0
    texts = [each.text for each in ElementTree.parse(f"{ko}.svg").iterfind(".//{*}text")]
    assert texts == [*map(str, range(1, 9)), "9=Pass,  10=7"]


def test_a_png_has_the_stones_and_a_gif_a_frame_for_each_move(run, ko):
    assert run(f"convert {ko} {ko}.png --at 1").status == run(f"convert {ko} {ko}.GIF").status == 0
    with Image.open(f"{ko}.png") as picture:
        spots = [(picture.width * x // 100, picture.height * 18 // 100) for x in (36, 72)]
        assert [picture.convert("L").getpixel(spot) < 80 for spot in spots] == [True, False]
    with Image.open(f"{ko}.GIF") as animation:
        assert animation.n_frames == 11
