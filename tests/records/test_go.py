"""Go in SGF, GIB and NGF."""

import json
import shutil
import subprocess

import pytest
from sgfmill import boards, sgf_grammar

from plyground import Cell, Side, new_game
from plyground.errors import RecordError
from plyground.games import parse_game
from plyground.records.formats.sgf.go import final_sheet
from plyground.records.record import MAX_NODES, GameInfo
from plyground.records.tree import GameTree
from tests.games.samples import names, random_game
from tests.records.samples import GIB, LESSON, NGF, SGF, moves, notes, random_record, read, read_all
from tests.shared import shared_file

GNU_GO = shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")


def stones(record, colour):
    return names(new_game(record.game), [c for c, on in enumerate(record.board) if on == colour])


def real_files():
    index = shared_file("records/expected.jsonl")
    rows = map(json.loads, index.read_text(encoding="utf-8").splitlines())
    return [(row, read(index.with_name(row["file"]).read_bytes())) for row in rows]


def outline(tree):
    return tree.sequence, [outline(child) for child in tree.children]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(;GM[1]FF[3]SZ[9];B[ee];W[tt];B[cc];W[])", "E5 pass C7 pass"),
        ("(;SZ[9];B[ee](;W[aa](;B[bb])(;B[cc]))(;W[dd]))", "E5 A9 B8"),
        (r"(;SZ[9]C[a \] and ;B[aa\] )];B[ee])", "E5"),
        ("From: a friend (really) (;)\n(;SZ[9];B[ee])\nRegards", "E5"),
        ("(\r\nSZ[9]\r\n;B[ee])", "E5"),
        ("(;SiZe[9]Black[ee];White[ff])", "E5 F4"),
        ("(;SZ[9]PB[a [3d]]C[b [3k]: hi];B[ee])", "E5"),
        ("(;B[pa]C[Not a pass.])", "Q19"),
        ("(;B[pd];B[dp])", "Q16 D4"),
    ],
)
def test_the_main_line(text, expected):
    assert moves(read(text)) == expected


@pytest.mark.parametrize(
    ("written", "komi"),
    [
        *(("6.5", 6.5), ("6,5", 6.5), ("-3", -3), (" 7.50 ", 7.5), ("6目半", 6.5)),
        *(("五目半", 5.5), ("6.5目", 6.5), ("7.5 points", 7.5), ("3又3/4子", 7.5), ("None", 0)),
        *(("375", 7.5), ("650", 6.5), ("700", 7)),
    ],
)
def test_komi_as_servers_write_it_is_written_plainly(written, komi):
    record = read(f"(;GM[1]SZ[19]AP[foxwq]KM[{written}]RU[Chinese]PB[黑];B[pd])")
    assert (parse_game(record.game).values["komi"], record.info.first) == (komi, "黑")
    assert float(sgf_grammar.parse_sgf_game(record.text).sequence[0]["KM"][0]) == komi


@pytest.mark.parametrize(
    ("info", "rules", "note"),
    [
        ("RU[japanese]KM[7.5]", "japanese", None),
        ("RU[Korean]KM[6.5]", "korean", None),
        ("RU[中国]KM[6.5]", "chinese", None),
        ("RU[AGA]KM[6.5]", "chinese", "its rules are AGA, so Chinese rules are assumed"),
        ("KM[6.5]", "japanese", "it names no rules, so Japanese rules are assumed"),
        ("KM[7.5]", "chinese", "it names no rules, so Chinese rules are assumed"),
        ("RU[Chinese]", "chinese", "it names no komi, so none is counted"),
        ("RU[cn]KM[9999]", "chinese", "its komi is larger than the board, and is taken as 361"),
        ("RU[cn]KM[0]AB[aa]AW[ab][bb][ca];B[ba]", "chinese", "move 1 is a suicide"),
        ("RU[cn]KM[0]AB[ab][ba]AW[bb][ca];W[aa];B[ba]", "chinese", "move 2 retakes a ko at once"),
    ],
)
def test_anything_assumed_or_odd_is_noted(info, rules, note):
    record = read(f"(;{info})")
    assert parse_game(record.game).values["rules"] == rules
    assert notes(record) == [note] * bool(note)


def test_set_up_stones_and_handicaps():
    record = read("(;SZ[9]AB[aa:bb][ee]AW[ii];AE[ab])")
    assert stones(record, Cell.FIRST) == {"A9", "B9", "B8", "E5"}
    assert stones(record, Cell.SECOND) == {"J1"}
    assert stones(read("(;SZ[9]HA[2];W[ee])"), Cell.FIRST) == {"C3", "G7"}
    free = read("(;SZ[9]HA[2]AB[aa][bb];W[ee])")
    assert (stones(free, Cell.FIRST), final_sheet(free)[0].handicap) == ({"A9", "B8"}, 2)


@pytest.mark.parametrize("seed", range(10))
def test_a_replay_ends_on_sgfmills_board_with_the_kernels_captures(seed):
    *_, position = random_game("go:size=7,rules=japanese", seed)
    board, text = boards.Board(7), ""
    for number, move in enumerate(position.moves):
        colour, (row, col), point = "bw"[number % 2], divmod(move, 7), ""
        if move != position.pass_move:
            board.play(row, col, colour)
            point = chr(97 + col) + chr(97 + row)
        text += f";{colour.upper()}[{point}]"
    record = read(f"(;SZ[7]KM[0]RU[jp]{text})")
    assert list(record.board) == [(None, "b", "w").index(c) for r in board.board for c in r]
    assert (final_sheet(record)[0].captures, notes(record)) == (position.counts(), [])


def test_a_suicide_in_a_record_gives_up_its_stones():
    sheet, _ = final_sheet(read("(;SZ[5]AB[aa]AW[ab][bb][ca];B[ba])"))
    assert (sheet.goban.points(Cell.FIRST), sheet.captures) == (frozenset(), (0, 2))


def test_a_move_that_a_server_took_twice_is_a_pass_only_in_a_game_that_went_on():
    rest = "".join(f";W[{col}s];B[{col}a]" for col in "abcdefghijkl")
    record = read(f"(;RE[B+R];B[jj];W[kk];B[jj]{rest})")
    assert moves(record).startswith("K10 L9 pass A1")
    assert "move 3 repeats" in notes(record)[-1]
    for text in (f"(;B[jj];W[kk];B[jj]{rest})", "(;RE[B+R];B[jj];W[kk];B[jj])"):
        with pytest.raises(RecordError, match="move 3 is on K10"):
            read(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "it is empty"),
        ("hello", "holds no game"),
        ("(;SZ[9];B[ee", "cut short"),
        ("(;SZ[9];B)", "damaged"),
        ("(;GM[3])", "neither Go nor Othello"),
        ("(;SZ[9:13])", "not square"),
        ("(;SZ[25])", "no board of size 25"),
        ("(;KM[nan])", "komi, nan, is not a number"),
        ("(;HA[400])", "not a number of handicap stones"),
        pytest.param("(;C[" + "\\]" * 2_000_001 + "])", "2,000,000 values", id="escapes"),
        pytest.param("\x89PNG" + "\0" * 500 + "(;;", "holds no game", id="picture"),
        ("(;SZ[9];b[ee])", "small letters"),
        ("(;SZ[9];B[ee]);W[cc];B[dd])", "stray closing parenthesis"),
        pytest.param("(" + ";AB[aa:ss]" * 3000 + ")", "at most 1,000,000 stones", id="stones"),
        ("(;SZ[9]HA[12];W[aa])", "does not say where"),
        ("(;SZ[9];B[jj])", r"B\[jj\] is not on a 9x9 board"),
        ("(;SZ[9];B[ee];W[ee])", "move 2 is on E5"),
        ("(;SZ[9]AB[aa]AW[ab][ba])", "A9 without liberties"),
        (GIB.replace("16 13", "19 13"), "STO 0 2 2 19 13 is not a move"),
        (GIB.replace("\\GE", ""), "cut short"),
        (NGF.replace("BJJB", "BZZB"), "PMADBBZZB is not a move"),
        (NGF[40:], "not those of an NGF file"),
        pytest.param("(" + ";" * (MAX_NODES + 1) + ")", "at most 100,000 nodes", id="long"),
        pytest.param("(;" * (MAX_NODES + 1), "at most 100,000 nodes", id="deep"),
    ],
)
def test_a_bad_record_names_the_cause(text, cause):
    with pytest.raises(RecordError, match=cause):
        final_sheet(read(text))


def test_nesting_up_to_the_limit_is_read_written_and_replayed():
    record = read("(;B[]" * MAX_NODES + ")" * MAX_NODES)
    assert len(record.moves) == MAX_NODES
    assert GameTree.from_record(record).position.to_move is Side.SECOND


@pytest.mark.parametrize(
    "bad", ["(;GM[1]SZ[9];B[ee];W[ee])", "(;GM[1]SZ[9];B[ee]", "(;GM[1]SZ[9];B[e", "(;GM[1];B)"]
)
def test_a_bad_game_does_not_take_the_rest_of_its_collection(bad):
    items = read_all("\n".join([SGF.format(name="a"), bad, SGF.format(name="b"), bad, SGF]))
    found = ["bad" if isinstance(item, RecordError) else item.info.first for item in items]
    assert found == ["a", "bad", "b", "bad", "{name}"]


def test_a_round_trip_keeps_variations_comments_stones_and_unknown_properties():
    record = read(LESSON)
    before, after = (sgf_grammar.parse_sgf_game(text) for text in (LESSON.encode(), record.text))
    assert outline(after) == outline(before)
    assert record.info == GameInfo("이세돌", "柯洁", "9단", "初段", "W+R", "2016-03-13", "A ] B")


def test_a_game_has_one_text_whichever_way_it_was_parsed():
    bare, spaced = "(;SZ[9]PB[a]AB[aa][bb];B[ee];W[])", "(\n;AB[aa]AB[bb] PB [a]SZ[9];B [ee] ; W[])"
    assert read(bare).text == read(spaced).text


def test_gib():
    record = read(GIB.format(name="김철수"))
    assert record.game == "go:size=19,komi=0.5,handicap=2,rules=korean"
    assert record.info == GameInfo("김철수", "lee", "4급", "3D", "W+2.5", "2020-06-14")
    assert (moves(record), stones(record, Cell.FIRST)) == ("R6 pass A1", {"D4", "Q16"})


def test_ngf():
    record = read(NGF.format(name="kim"))
    assert record.game == "go:komi=6.5,rules=korean"
    assert record.info == GameInfo("kim", "lee", "4K", "3D*", "B+T", "2017-03-16", "Rated game")
    assert moves(record) == "E5 pass A1"
    assert notes(read(NGF.replace("PMADBBJJB", ""))) == ["it has only 2 of its 3 moves"]


def test_the_files_of_real_programs():
    for row, record in real_files():
        found = {"file": row["file"], "size": parse_game(record.game).values["size"]}
        found |= {"moves": len(record.moves), **record.info._asdict()}
        assert {key: found[key] for key in row} == row
        assert read(record.text)[:5] == record[:5]


@pytest.mark.skipif(GNU_GO is None, reason="GNU Go is not installed")
@pytest.mark.parametrize("real", [False, True])
def test_gnu_go_finds_our_board_in_what_we_write(tmp_path, real):
    specs = ("go", "go:size=13,handicap=3,rules=korean", "go:size=5,komi=-2")
    made = [random_record(spec, 1, first="a]\\", second="흰") for spec in specs]
    made += [read(LESSON), read(GIB), read(NGF)]
    for record in [record for _, record in real_files()] if real else made:
        (tmp_path / "game.sgf").write_bytes(record.text)
        asked = "loadsgf game.sgf\nlist_stones black\nlist_stones white\nget_komi\n"
        said = subprocess.run(
            [GNU_GO, "--mode=gtp"], input=asked, cwd=tmp_path, capture_output=True, text=True
        )
        _, black, white, komi = (set(part.split()[1:]) for part in said.stdout.split("\n\n")[:4])
        assert (black, white) == (stones(record, Cell.FIRST), stones(record, Cell.SECOND)), (
            record.info
        )
        if b"KM[" in record.text:
            assert float(*komi) == parse_game(record.game).values["komi"]
