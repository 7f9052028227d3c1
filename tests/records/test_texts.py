"""Encodings, facts as people write them, and damage of any kind.

FUZZ_CASES and FUZZ_SEED set a longer or another run of the fuzzing.
"""

import gzip
import io
import os
import random
import tarfile
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plyground.records import writing
from plyground.records.errors import RecordError
from plyground.records.game_info import clean_text, rank_level, read_date, read_result
from plyground.records.scanner import Scanner
from plyground.records.tree import Tree
from tests.records import samples
from tests.records.samples import SGF, TEXTS, random_record, read, read_all

CASES = int(os.environ.get("FUZZ_CASES", "400"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))
NAMES = [
    *(("cp949", name) for name in ("이세돌", "신진서 최정", "똠방각하 이야기", "4급")),
    *(("gbk", name) for name in ("古力", "柯洁", "聂卫平", "石下之臣", "乗马的人")),
    # The second byte of ソ is a backslash, and that of ゾ a closing bracket.
    *(("cp932", name) for name in ("井山 裕太", "ソ", "ゾウ", "初段", "一力遼")),
    *(("big5", "周俊勳 許皓鋐"), ("euc_jp", "ひかるの碁"), ("latin-1", "André Müller")),
    *(("cp1252", name) for name in ("João Conceição", "Jääskeläinen", "It’s “nice”", "Öl")),
]
CHANGES = {
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "letter": lambda text: f"Hello (again),\nhere it is:\n\n{text}".encode(),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("form", TEXTS)
def test_any_format_reads_the_same_however_it_was_saved(form, change):
    assert read(CHANGES[change](TEXTS[form]))[:5] == read(TEXTS[form])[:5]


@pytest.mark.parametrize(("encoding", "name"), NAMES)
@pytest.mark.parametrize("named", ["", "CA[UTF-8]", "CA[ISO-8859-1]", "CA[nonsense]", "right"])
def test_a_missing_or_wrong_charset(encoding, name, named):
    named = f"CA[{encoding}]" if named == "right" else named
    text = SGF.format(name=name).replace("SZ", named + "SZ")
    assert read(text.encode(encoding)).text == read(text).text


def test_the_content_overrules_a_charset_of_the_wrong_country():
    text = "(;CA[GB2312]PB[이세돌]PW[박정환]EV[한국 바둑 리그])"
    assert read(text.encode("cp949")).info.first == "이세돌"
    assert read("(;CA[EUC-KR]PB[井山 裕太])".encode("cp932")).info.first == "井山 裕太"


def test_a_collection_joined_from_files_in_several_encodings():
    games = {"EUC-KR": "이세돌", "Shift_JIS": "ゾウ", "UTF-8": "André", "windows-1251": "Иван"}
    data = b"\n".join(f"(;CA[{code}]PB[{name}])".encode(code) for code, name in games.items())
    assert [record.info.first for record in read_all(data)] == list(games.values())
    data = SGF.format(name="井山").encode("cp932") * 30 + SGF.format(name="柯洁").encode()
    assert [record.info.first for record in read_all(data)] == ["井山"] * 30 + ["柯洁"]


def test_ranks_fall_into_one_order():
    ladder = [
        ("30k", "30级"),
        ("12k+", "十二級"),
        ("4k", "4급", "4級", "4 kyu", "４級", "4K*", "四级"),
        ("1k",),
        ("1d", "初段", "초단", "1단", "1-dan"),
        ("3d*", "3D", "三段", "3d?"),
        ("1p", "프로 1단"),
        ("9p", "9DP"),
    ]
    levels = [{rank_level(rank) for rank in same} for same in ladder]
    assert [len(same) for same in levels] == [1] * len(ladder)
    assert (order := [min(same) for same in levels]) == sorted(set(order))
    assert {rank_level(text) for text in ("", "?", "2207", "-3k", "NR", "段")} == {None}


@pytest.mark.parametrize(
    ("result", "spellings"),
    [
        (
            "B+R",
            [
                "B+Resign",
                "b+r",
                "257手完, 黒中押し勝ち",
                "흑 불계승",
                "White resigned",
                "Black won, White resigned",
            ],
        ),
        ("W+3.5", ["W+3.50", "W+3,5", "White wins by 3.5!", "白3目半勝ち", "백 3집반승"]),
        ("W+T", ["W+Time", "Black loses on time", "백 시간승"]),
        ("B+0.5", ["黒半目勝ち"]),
        ("B+", ["B+", "B", "B+3/4"]),
        ("Draw", ["0", "Draw", "Jigo", "持碁"]),
        ("", ["", "?", "Void"]),
    ],
)
def test_results(result, spellings):
    assert {read_result(text) for text in spellings} == {result}


@pytest.mark.parametrize(
    ("text", "date"),
    [
        *((text, "2015-08-09") for text in ("2015- 8- 9-22", "20150809 [09:37]", "2015年8月9日")),
        *(("2015-08-09,10", "2015-08-09"), ("2015-02-31", "2015-02"), ("01/02/2024", "2024")),
        *(("0000", ""), ("soon", "")),
    ],
)
def test_dates(text, date):
    assert read_date(text) == date


@settings(derandomize=True, database=None, max_examples=150, deadline=None)
@given(st.text(max_size=30), st.sampled_from(["go:size=5", "othello:size=4", "tictactoe"]))
def test_any_name_stays_a_name(name, spec):
    record, plain = (
        random_record(spec, 1, first=clean_text(name), second="x"),
        random_record(spec, 1),
    )
    back = read(record.text)
    assert (back.moves, back.info.second) == (plain.moves, "x")
    assert back.info.first == clean_text(name.replace("\0", " " if spec == "tictactoe" else "\0"))


def archives():
    tar, zipped = io.BytesIO(), io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w:xz") as archive:
        entry = tarfile.TarInfo("a.sgf")
        entry.size = len(SGF)
        archive.addfile(entry, io.BytesIO(SGF.encode()))
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("한.sgf", SGF)
    return {"tar.xz": tar.getvalue(), "zip": zipped.getvalue(), "gz": gzip.compress(SGF.encode())}


SEEDS = {form: text.encode() for form, text in TEXTS.items()} | archives()
SEEDS |= {"wthor": samples.wthor_games((0, 1, 64, samples.WIPE_OUT)), "sgf line": SGF.encode() * 3}
SEEDS["cp949"] = TEXTS["gib"].encode("cp949")
PIECES = [bytes([code]) for code in b"()[];:\\\n \0\xff\x81.-/09azBWXO"]
PIECES += [b"AB[", b"PL[W]", b"HA[2]", b"SZ[4]", b"KM[1e9]", b"pass", b"99999999999", "²٣".encode()]


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randint(0, len(data)), chance.randint(0, len(data))
        piece = chance.choice([*PIECES, b"", b"", data[other : other + 12], chance.randbytes(1)])
        data[at : at + chance.choice([0, 1, 1, 1, len(piece), 9])] = piece
    return bytes(data)


@pytest.mark.parametrize("form", SEEDS)
def test_a_damaged_file_is_read_or_refused_in_one_line(form, tmp_path):
    chance, path, outcomes = random.Random(SEED), tmp_path / "file", set()
    for _ in range(CASES):
        path.write_bytes(damaged(SEEDS[form], chance))
        for found in Scanner([path]):
            outcomes.add(isinstance(record := found.item, RecordError))
            if isinstance(record, RecordError):
                assert str(found).replace("\u3000", " ").isprintable()
                continue
            assert read(record.text)[:5] == record[:5]
            tree = Tree(record)
            line = tree.main_line()
            assert tree.scene(line).fault is None
            tree.scene(line[: chance.randint(1, len(line))])
            for suffix in (".ggf", ".txt"):
                if text := writing.converted(suffix, record.kind, record.text):
                    assert read(text).board == record.board
    assert True in outcomes
