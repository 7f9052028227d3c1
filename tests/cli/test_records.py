import json

import pytest

from plyground.records.library.store import FILE_NAME
from tests.records.samples import GGF, GIB, LESSON, PLAIN, SGF, wthor_games, wthor_names

BAD = "(;GM[1]SZ[9];B[ee];W[ee])"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    texts = {"lesson.sgf": LESSON, "game.ggf": GGF, "game.gib": GIB, "small": PLAIN}
    for name, text in texts.items():
        (tmp_path / "in" / name).write_text(text, encoding="utf-8")
    (tmp_path / "some.sgf").write_text(SGF + BAD + SGF.format(name="\x1b[2J"))
    (tmp_path / "bad.sgf").write_text(BAD)


def test_read(run, run_json):
    assert run_json("read in/lesson.sgf") == {
        "game": "go:komi=6.5,rules=japanese",
        "first": "이세돌",
        "second": "柯洁",
        "first_rank": "9단",
        "second_rank": "初段",
        "result": "W+R",
        "winner": "second",
        "date": "2016-03-13",
        "event": "A ] B",
        "moves": ["E5", "C7", "G3"],
        "notes": [],
    }
    assert "이세돌 (9단) against 柯洁 (初段), W+R" in run("read in/lesson.sgf").out


def test_read_gives_the_good_games_and_a_line_for_the_bad(run):
    result = run("read some.sgf --json")
    assert [json.loads(line)["moves"] for line in result.out.splitlines()] == [["E5", "C7"]] * 2
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert "some.sgf, game 2: move 2 is on E5" in result.err
    assert "\x1b" not in run("read some.sgf").out


def test_convert(run, run_json, tmp_path):
    assert run_json("convert in/game.gib out.sgf")["games"] == 1
    assert run_json("read out.sgf") == run_json("read in/game.gib")
    assert run("convert in out.txt").err.count("left out 3 games") == 1
    assert (tmp_path / "out.txt").read_text() == "c4c3c2b2e6c1a1a3\n"


def test_an_export_says_what_it_has_changed(run, tmp_path):
    (tmp_path / "club.pgn").write_text('[Black "A [club]"] 1. f5 *')
    assert "in 1 game: GGF cannot hold a closing bracket" in run("convert club.pgn out.ggf").err
    assert run("convert club.pgn out.pgn").err == ""


def test_an_import_says_how_many_names_it_has_filled_in(run, run_json, tmp_path):
    (tmp_path / "a.wtb").write_bytes(wthor_games((0, 1, 32, "f5")))
    assert run_json("library import a.wtb")["filled"] == 0
    (tmp_path / "WTHOR.JOU").write_bytes(wthor_names("Léa", "Tom"))
    assert "Filled in the names of 1 game." in run("library import a.wtb").out


def test_import_list_and_export(run, run_json):
    counts = ("added", "duplicates", "failed")
    first, again = (run_json("library import in some.sgf") for _ in range(2))
    assert [[found[key] for key in counts] for found in (first, again)] == [[6, 0, 1], [0, 6, 1]]
    assert [first["problems"][0][key] for key in ("file", "game")] == ["some.sgf", 2]
    assert len(run_json("library list")["games"]) == 6
    for options in ("--name 세돌", "--rank 9d", "--rank 1k-1d --game go", "--until 2019"):
        assert [game["second"] for game in run_json(f"library list {options}")["games"]] == ["柯洁"]
    assert run("library list --limit 2").out.endswith("6 games, of which these are the last 2\n")
    assert run_json("library export go.sgf --game go --result second")["games"] == 2
    assert run_json("library export all.zip")["games"] == 6
    assert run_json("library import all.zip go.sgf")["added"] == 0


def test_a_guessed_name_is_noted(run, tmp_path):
    (tmp_path / "old.sgf").write_bytes("(;PB[Илья Шикшин])".encode("cp1251"))
    printed = run("read old.sgf").out
    assert printed.startswith("Илья Шикшин against")
    assert "Note: its charset is guessed as Windows-1251" in printed
    warnings = run("library import old.sgf").err
    assert "old.sgf: its charset is guessed as Windows-1251" in warnings
    assert "import again with --charset" in warnings


def test_a_named_charset_corrects_an_import(run, run_json, tmp_path):
    games = (SGF.format(name=name) for name in ("Иван", "Ольга", "kim"))
    (tmp_path / "old.sgf").write_bytes("\n".join(games).encode("koi8-r"))

    def imported(options):
        counts = run_json(f"library import old.sgf {options}")
        names = [game["first"] for game in run_json("library list")["games"]]
        return counts["added"], counts["filled"], counts["duplicates"], names[::-1]

    assert imported("")[:3] == (3, 0, 0)
    assert imported("--charset big5")[:3] == (0, 2, 1)
    assert imported("--charset KOI8-R") == (0, 2, 1, ["Иван", "Ольга", "kim"])
    assert imported("") == (0, 0, 3, ["Иван", "Ольга", "kim"])
    assert run("read old.sgf --charset koi8-r").out.startswith("Иван against")
    run("convert old.sgf new.sgf --charset koi8-r")
    assert "PB[Ольга]" in (tmp_path / "new.sgf").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "line", ["convert fox.sgf new.sgf", "library import fox.sgf", "score fox.sgf"]
)
def test_a_changed_komi_is_reported(run, tmp_path, line):
    (tmp_path / "fox.sgf").write_text("(;SZ[5]AP[foxwq]KM[50]RU[Japanese];B[cc])")
    assert "fox.sgf: its komi, 50, is taken as 0.5 points" in run(line).err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("read nowhere.sgf", "nowhere.sgf: it cannot be read"),
        ("read bad.sgf", "bad.sgf: move 2"),
        *(
            (f"{line} --charset klingon", "there is no charset named 'klingon'")
            for line in ("read in", "convert in a.zip", "library import in", "some.sgf")
        ),
        ("score some.sgf --charset x", "there is no charset named 'x'"),
        ("review some.sgf --charset x", "there is no charset named 'x'"),
        ("bad.sgf", "bad.sgf: move 2"),
        ("nowhere.sgf", "nowhere.sgf: it cannot be read"),
        ("convert bad.sgf out.sgf", "bad.sgf: move 2"),
        ("convert in out.doc", "out.doc: its name must end in"),
        ("convert in/small out.sgf", "cannot hold this game"),
        ("convert in no/out.sgf", "cannot be written"),
        ("convert some.sgf some.sgf", "the same file"),
        ("library import in nowhere", "nowhere: "),
        ("library list --rank good", "--rank"),
        ("library list --since 31/12/2020", "not a date"),
        ("library list --game chess", "unknown game"),
        ("library", "ommand"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(run, tmp_path, plyground_home, line, cause):
    result = run(line)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err
    assert (len(list(tmp_path.iterdir())), list(plyground_home.iterdir())) == (3, [])


@pytest.mark.parametrize("command", ["import in", "list", "list --json", "export out.sgf"])
def test_a_damaged_library_gets_one_line(run, plyground_home, command):
    (plyground_home / FILE_NAME).write_text("damaged" * 99)
    result = run(f"library {command}")
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert "is damaged" in result.err
