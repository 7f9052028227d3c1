"""Go in SGF, GIB, NGF and UGF."""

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
from tests.records.samples import (
    GIB,
    LESSON,
    NGF,
    SGF,
    UGF,
    moves,
    notes,
    random_record,
    read,
    read_all,
)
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
        ("(;SZ[9]C[smile :] and [3k]: hi];B[ee])", "E5"),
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
        ("RU[Ing]KM[6.5]", "chinese", "its rules are Ing, so Chinese rules are assumed"),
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


FOX = "AP[GNU Go:3.8]AP[foxwq]"


@pytest.mark.parametrize(
    ("root", "komi"),
    [
        ("AP[foxwq]HA[2]KM[50]AB[dp][pd]", 0.5),
        (f"{FOX}KM[50]", 0.5),
        (f"{FOX}KM[-650]", -6.5),
        ("AP[GNU Go:3.8]GN[]KM[50]", 0.5),
        ("AP[Sabaki]TC[3]TT[30]KM[50.0]", 0.5),
        ("AP[SGFC:2.0]KM[50]", 0.5),
        ("KM[50]RE[W+2.5]", 0.5),
        ("AP[SGFC:2.0]RU[Chinese]KM[350]", 7),
        ("AP[CGoban:3]KM[325.00]", 6.5),
        ("KM[375.0]", 7.5),
        ("KM[700]", 7),
        ("US[GoGoD95]RU[Chinese]KM[3.75]", 7.5),
        ("AP[foxwq]KM[0]HA[0]RU[Japanese]RE[W+2.5]", 6.5),
        (f"{FOX}KM[0]HA[0]RU[Japanese]RE[B+R]", 6.5),
        (f"{FOX}KM[0]HA[0]RU[Chinese]RE[B+T]", 7.5),
        (f"{FOX}KM[0]HA[1]RE[B+2.5]", 0.5),
        ("KM[0]RE[B+2.5];B[dd];B[pp]", 0.5),
        ("RE[白2目半勝ち]", 6.5),
    ],
)
def test_a_komi_that_is_changed_is_noted_and_stored(root, komi):
    record = read(f"(;{root})")
    assert parse_game(record.game).values["komi"] == komi
    assert [f" {komi:g} " in note for note in notes(record) if "komi" in note] == [True]
    assert read(record.text)[:5] == record[:5]
    assert final_sheet(record).komi == komi


@pytest.mark.parametrize(
    ("root", "komi"),
    [
        *(("AP[CGoban:3]KM[50]", 50), ("AP[OGS]KM[200]", 200), ("KM[350.0]", 350)),
        *(("KM[3.75]", 3.75), ("KM[0]RE[B+R]", 0), (f"{FOX}KM[6.5]", 6.5)),
        *((f"{FOX}KM[0]{more}", 0) for more in ("HA[1]", "RE[W+3]", "RE[0]", ";B[dd];B[pp]")),
    ],
)
def test_a_komi_that_may_be_meant_is_kept(root, komi):
    record = read(f"(;RU[Japanese]{root})")
    assert (parse_game(record.game).values["komi"], notes(record)) == (komi, [])


def test_an_assumed_komi_keeps_its_note_when_stored():
    record = read(f"(;{FOX}KM[0]RU[Japanese]RE[W+2.5])")
    assert notes(read(record.text)) == notes(record) != []


def test_playing_on_from_a_fox_game_keeps_its_komi():
    fork = GameTree.from_record(read(f"(;{FOX}TC[3]TT[30]KM[0]RE[W+3];B[dd])")).fork()
    assert parse_game(fork.to_record().game).values["komi"] == 0


@pytest.mark.parametrize(
    ("root", "sides"),
    [
        ("HA[6]DT[2017-05-01]AP[foxwq];W[dj]", {"K4", "K16"}),
        (f"HA[7]DT[31.12.2017]{FOX};W[aa]", {"K4", "K10", "K16"}),
        (f"HA[6]{FOX};W[aa];B[pj]", {"K4", "K16"}),
        (f"HA[6]{FOX};W[jd]", {"D10", "Q10"}),
        (f"HA[6]DT[2018-01-01]{FOX};W[aa]", {"D10", "Q10"}),
        ("HA[6]DT[2017-05-01];W[aa]", {"D10", "Q10"}),
    ],
)
def test_foxs_old_side_stones(root, sides):
    record = read(f"(;RU[Japanese]{root})")
    start = GameTree.from_record(record).position.initial()
    placed = stones(record._replace(board=start.cells()), Cell.FIRST)
    assert placed == {"D4", "D16", "Q4", "Q16"} | sides
    assert len(notes(record)) == ("K4" in sides)


@pytest.mark.parametrize(
    "body",
    [
        "PB[a];B[ee]C[hi];W[cc]---",
        "PB[a];B[ee]C[hi]---;W[cc]",
        "PB[a], ;B[ee] and then C[hi];W[cc]",
        "PB[a];---B[ee]C[hi];\0\x1aW[cc]",
        "PB[a];B[ee]\u3000C[hi]\n2. ;W[cc]",
    ],
)
def test_stray_characters_are_skipped_with_a_note(body):
    record = read(f"(;SZ[9]KM[7]RU[Chinese]{body})")
    assert record.text == read("(;SZ[9]KM[7]RU[Chinese]PB[a];B[ee]C[hi];W[cc])").text
    assert [note[:16] for note in notes(record)] == ["stray characters"]


def test_a_branch_need_not_start_with_a_semicolon():
    whole = read("(;SZ[9];B[ee](;W[cc]C[(B[aa\\])];B[gg])(;W[gc]))")
    assert read("(;SZ[9];B[ee](W[cc]C[(B[aa\\])];B[gg])(\nW[gc]))").text == whole.text


def test_a_good_move_is_no_event():
    texts = "(;TE[1];B[ee])", "(;GN[x];B[ee]TE[2])", "(;TE[第1回];B[ee]TE[1])"
    assert [read(text).info.event for text in texts] == ["", "x", "第1回"]


def test_ugf():
    record = read(UGF.format(name="井山").encode("cp932"))
    assert record.game == "go:komi=0.5,handicap=2,rules=japanese"
    assert record.info == GameInfo("井山", "lee", "2k", "1d", "W+R", "2019-03-08", "3rd Club cup")
    assert (moves(record), notes(record)) == ("C7 G3 E2 pass", [])
    assert record.text.decode().partition("WR[1d]")[2].replace("\n", " ").strip() == (
        r";C[A is next. [Or not.\]]LB[ed:A]W[cc]"
        r"(;B[gg](;W[eh];B[])(;W[df](;B[dg]C[lee [ 1d\]: Solid.])(;B[ai])))"
        r"(;B[ee];C[Diagram 1  Better.]W[ed]))"
    )
    assert b"AB[gc][cg]BR[2k]C[Hello!]" in record.text


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("=IGS", "=JPN", ";W[eb]"),
        ("W,C", "B,7.50", "RE[B+7.5]"),
        ("W,C", "B,T", "RE[B+T]"),
        ("W,C", "W,F2", "RE[W+F]"),
        ("W,C", "D,0", "RE[Draw]"),
        ("W,C", "B,0.00", "RE[B+]"),
        ("2,0.50", "2,-5,50", "KM[-5.5]"),
        ("Rule=JPN", "Rule=CH", "RU[Chinese]"),
        ("[Data]", "PlayerW2=kim,3d\n[Data]", "PW[lee & kim]"),
        ("[Data]\nCC,B1,0,0\nGG,B1,0,0", "[Data]", "AB[cg][gc]"),
        ("YA,B1,4,0", "YA,B1,4,0\nYZ,MK,5,0", ";B[];)"),
        ("CC,B1,0,0\nCG,W1,0,0", "AA,W1,0,0\nCG,W1,0,0", "(;AE[cg][gg]AW[ai];B[ee]"),
        ("NODE,6,0,0,0", "NODE,6,2,9,9", ";B[](;)(;W[ia])"),
    ],
)
def test_ugf_variants(old, new, expected):
    assert expected in read(UGF.replace(old, new)).text.decode()


def test_a_ugf_that_is_cut_short_is_noted_and_spares_the_next():
    cut, whole = read_all(UGF.partition("EB,W1")[0] + UGF)
    assert (notes(cut), len(whole.moves)) == (["it has only 2 of its 4 moves"], 4)


def test_set_up_stones_and_handicaps():
    record = read("(;SZ[9]AB[aa:bb][ee]AW[ii];AE[ab])")
    assert stones(record, Cell.FIRST) == {"A9", "B9", "B8", "E5"}
    assert stones(record, Cell.SECOND) == {"J1"}
    assert stones(read("(;SZ[9]HA[2];W[ee])"), Cell.FIRST) == {"C3", "G7"}
    free = read("(;SZ[9]HA[2]AB[aa][bb];W[ee])")
    assert (stones(free, Cell.FIRST), final_sheet(free).handicap) == ({"A9", "B8"}, 2)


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
    assert (final_sheet(record).captures, notes(record)) == (position.counts(), [])


def test_a_suicide_in_a_record_gives_up_its_stones():
    sheet = final_sheet(read("(;SZ[5]AB[aa]AW[ab][bb][ca];B[ba])"))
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
        ("(;SZ[9];B[ee];W cc;B[dd])", "damaged: W cc"),
        ("(;SZ[9];B[ee];Wcc];B[dd])", "damaged: Wcc"),
        (UGF.replace("Size=9", "Size=21"), "no board of size 21"),
        (UGF.replace("PLAIN_UGF_FILE", "CRYPT_UGF_FILE"), "it is encrypted"),
        (UGF.replace("GC,B1,2,5\n", ""), "move 2 is missing"),
        (UGF.replace("GC,B1", "GK,B1"), "column 7, row 11 is not on a 9x9 board"),
        (UGF.replace("GC,B1", "G,B1"), "G,B1,2,5 is not a move"),
        ("[Header]\nName=a sample sheet\n[Data]\n", "holds no game"),
        ("(;GM[3])", "not Go, Othello or Gomoku"),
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
    made += [read(LESSON), read(GIB), read(NGF), read(UGF)]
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
