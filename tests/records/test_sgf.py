import json
import random

import pytest
from sgfmill import boards

from plyground import Cell
from plyground.records import files
from plyground.records.files import MAX_NODES, RecordError, read_bytes
from plyground.records.go import Play
from plyground.records.sgf import read_sgf
from tests.games.samples import names, random_game
from tests.shared import shared_file

GAME = "(;GM[1]SZ[9]KM[6.5]RU[Japanese]PB[{name}];B[ee]\n;W[cc])"


def read(text):
    return read_sgf(text.encode())


def moves(record):
    board = record.empty_board()
    points = (step.point for step in record.steps if isinstance(step, Play))
    return " ".join("pass" if point is None else board.format_move(point) for point in points)


def stones(record, colour):
    return names(record.empty_board(), record.final_sheet().goban.points(colour))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(;GM[1]FF[3]SZ[9];B[ee];W[tt];B[cc];W[])", "E5 pass C7 pass"),
        ("(;SZ[9];B[ee](;W[aa](;B[bb])(;B[cc]))(;W[dd]))", "E5 A9 B8"),
        (r"(;SZ[9]C[a \] and ;B[aa\] )];B[ee])", "E5"),
        ("From: a friend (really)\n(;SZ[9];B[ee])\nRegards", "E5"),
        ("(\r\nSZ[9]\r\n;B[ee])", "E5"),
        ("(;B[pd];B[dp])", "Q16 D4"),
    ],
)
def test_the_main_line(text, expected):
    assert moves(read(text)) == expected


@pytest.mark.parametrize(
    ("written", "komi"),
    [("6.5", 6.5), ("6,5", 6.5), ("-3", -3), (" 7.50 ", 7.5), ("375", 7.5), ("650", 6.5)],
)
def test_komi_as_servers_write_it(written, komi):
    assert read(f"(;AP[foxwq]KM[{written}]RU[Chinese]PB[黑];B[pd])").komi == komi


@pytest.mark.parametrize(
    ("facts", "rules", "note"),
    [
        ("RU[japanese]KM[7.5]", "japanese", None),
        ("RU[Korean]KM[6.5]", "korean", None),
        ("RU[中国]KM[6.5]", "chinese", None),
        ("RU[AGA]KM[6.5]", "chinese", "its rules are 'AGA', so Chinese rules are assumed"),
        ("KM[6.5]", "japanese", "it names no rules, so Japanese rules are assumed"),
        ("KM[7.5]", "chinese", "it names no rules, so Chinese rules are assumed"),
        ("RU[Chinese]", "chinese", "it names no komi, so none is counted"),
    ],
)
def test_whatever_is_assumed_is_noted(facts, rules, note):
    record = read(f"(;{facts})")
    assert (record.rules, record.notes) == (rules, (note,) if note else ())


def test_only_the_first_game_of_a_collection_is_read():
    record = read(GAME + "(;SZ[13];B[aa])")
    assert moves(record) == "E5 C7"
    assert record.notes == ("it holds several games, and only the first is read",)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8-sig", "黑"),
        ("utf-16", "黑"),
        ("utf-16-le", "黑"),
        ("utf-16-be", "黑"),
        ("latin-1", "André"),
        ("cp949", "이세돌"),
        ("cp932", "ソ"),  # The second byte of each of these is a backslash.
        ("gbk", "乗"),
        ("cp932", "ゾウ"),  # And here it is a closing bracket.
    ],
)
def test_the_encoding_does_not_change_the_game(encoding, name):
    assert read_sgf(GAME.format(name=name).encode(encoding)) == read(GAME)


def test_set_up_stones_and_handicaps():
    record = read("(;SZ[9]AB[aa:bb][ee]AW[ii];AE[ab])")
    assert stones(record, Cell.FIRST) == {"A9", "B9", "B8", "E5"}
    assert stones(record, Cell.SECOND) == {"J1"}
    assert stones(read("(;SZ[9]HA[2];W[ee])"), Cell.FIRST) == {"C3", "G7"}
    free = read("(;SZ[9]HA[2]AB[aa][bb];W[ee])")
    assert (stones(free, Cell.FIRST), free.handicap) == ({"A9", "B8"}, 2)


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
    sheet = read(f"(;SZ[7]{text})").final_sheet()
    assert list(sheet.goban.cells) == [(None, "b", "w").index(c) for r in board.board for c in r]
    assert sheet.captures == position.counts()


def test_a_suicide_that_the_referee_allowed_gives_up_its_stones():
    sheet = read("(;SZ[5]AB[aa]AW[ab][bb][ca];B[ba])").final_sheet()
    assert (sheet.goban.points(Cell.FIRST), sheet.captures) == (frozenset(), (0, 2))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "it is empty"),
        ("hello", "no SGF game"),
        ("(;SZ[9];B[ee", "cut short"),
        ("(;SZ[9];B)", "damaged"),
        ("(;GM[2])", "not a game of Go"),
        ("(;SZ[9:13])", "not square"),
        ("(;SZ[25])", "from 5 to 19"),
        ("(;KM[nan])", r"KM\[nan\] is not a number"),
        ("(;HA[-1])", "not a number of handicap stones"),
        ("(;SZ[9]HA[12];W[aa])", "does not say where"),
        ("(;SZ[9];B[jj])", "not a point of a 9x9 board"),
        ("(;SZ[9];B[ee];W[ee])", "move 2 is on E5"),
        ("(;SZ[9]AB[aa]AW[ab][ba])", "A9 without liberties"),
        pytest.param("(" + ";" * (MAX_NODES + 1) + ")", "at most 100,000 nodes", id="long"),
        pytest.param("(;" * (MAX_NODES + 1), "at most 100,000 nodes", id="deep"),
    ],
)
def test_a_bad_record_names_the_cause(text, cause):
    with pytest.raises(RecordError, match=cause):
        read(text).final_sheet()


def test_nesting_up_to_the_limit_is_read():
    assert len(read("(;B[]" * MAX_NODES + ")" * MAX_NODES).steps) == MAX_NODES


def test_a_damaged_record_is_read_or_refused_in_one_line():
    chance, refusals = random.Random(1), []
    for _ in range(3000):
        data = bytearray(
            b"(;GM[1]CA[UTF-8]SZ[9]KM[6.5]HA[2]RU[Korean]AB[aa:ab];W[ee](;B[cc])(;B[]))"
        )
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(len(data))] = chance.choice(b"()[];:\\\n\0\xff.-09azBW")
        try:
            read_sgf(bytes(data)).final_sheet()
        except RecordError as error:
            refusals.append(str(error))
    assert 0 < len(refusals) < 3000
    assert [message for message in refusals if not message.isprintable()] == []


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1 << 20)
    path = tmp_path / "game.sgf"
    path.write_bytes(bytes(1 << 20))
    assert len(read_bytes(path)) == 1 << 20
    path.write_bytes(bytes((1 << 20) + 1))
    with pytest.raises(RecordError, match="at most 1 MB"):
        read_bytes(path)


def test_the_files_of_real_programs():
    index = shared_file("records/expected.jsonl")
    rows = map(json.loads, index.read_text(encoding="utf-8").splitlines())
    expected = {r["file"]: (r["size"], r["moves"]) for r in rows if r["file"].endswith(".sgf")}
    records = {name: read_sgf(read_bytes(index.with_name(name))) for name in expected}
    found = {n: (r.final_sheet().goban.size, len(moves(r).split())) for n, r in records.items()}
    assert found == expected
