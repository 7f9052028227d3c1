"""Othello as transcripts, boards, GGF, SGF and WTHOR, and our own format for the other games."""

import random

import pytest

from plyground import Side, new_game
from plyground.errors import RecordError
from plyground.records.formats import wthor
from plyground.records.record import GameInfo
from plyground.records.scanner import Scanner
from plyground.records.tree import GameTree
from tests.games.samples import VARIANTS, random_game
from tests.records import samples
from tests.records.samples import (
    BOARD,
    GGF,
    PLAIN,
    WIPE_OUT,
    moves,
    notes,
    random_record,
    read,
    read_all,
    written,
)
from tests.shared import shared_file


def last_position(record):
    return GameTree.from_record(record).position


@pytest.mark.parametrize(
    "text",
    [
        "f5d6c3d3c4",
        "F5 D6 C3 D3 C4",
        "F5d6C3d3C4\r\n",
        "1. f5 d6 2. c3 d3 3. c4",
        "1.f5 2.d6 3.c3 4.d3 5.c4",
        "1. f5 d6\n2. c3 d3\n3. c4",
        "1) f5\n\n2) d6\n\n3) c3\n\n4) d3\n\n5) c4",
        "f5, d6, c3, d3, c4",
        "f5-d6-c3-d3-c4 *",
        "f5\td6\nc3\td3\nc4",
        "ｆ５ｄ６ｃ３ｄ３ｃ４",
        "My game, at the club\n\nMoves: f5d6c3d3c4\nA good one!",
        "1. f5 (+2) 2. d6 {0.5} 3. c3 (book) d3 c4",
        "#1 f5 #2 d6 #3 c3 #4 d3 #5 c4",
        "Move 1 f5\nMove 2 d6\nB c3\n4手目 白 d3\nc4",
        "Here is my game f5d6c3d3c4, the Tiger\nPS: I liked d3 a lot",
        "Alice,Bob,f5d6c3d3c4,33",
        "https://example.org/?kifu=f5d6c3d3c4&name=x",
        "f5d6c\n3d3c4",
        "f5 d6\n\nc3 d3\n\nc4",
        "Black: f5\nWhite: d6\nBlack: c3\nWhite: d3\nBlack: c4",
    ],
)
def test_a_transcript_however_it_is_set_out(text):
    assert moves(read(text)) == "f5 d6 c3 d3 c4"


@pytest.mark.parametrize(
    ("text", "ignored"),
    [
        ("f5 d6 c3 well played", "well played"),
        ("Alice,Bob,f5d6c3,33", "alice bob"),
        ("Club night\nf5 d6 c3", "Club night"),
        ("f5 d6 c3\nand d3 c4", "and d3 c4"),
        ("f5d6(book)c3", "(book)"),
        ('[Black "A"]\n1. f5 d6 2. c3 oops *', "oops"),
        ("---------------------------OX------XO--------------------------- X f5d6c3 Cow", "cow"),
        pytest.param("f5 d6 c3 " + "x" * 1_000_000, "x" * 40 + "...", id="a huge word"),
        pytest.param("f5 d6 c3" + " " * 6000 + "d3", "d3", id="the end of a long line"),
        pytest.param("f5 d6 c3\n" + " " * 6000 + "d3", "d3", id="a long empty line"),
        ("Move 1 f5\n2. White: d6\n-----\n3手目 黒 c3", ""),
        ("f5d6c3 (new game)", ""),
    ],
)
def test_text_that_is_ignored_gets_a_note(text, ignored):
    record = read(text)
    assert moves(record) == "f5 d6 c3"
    assert notes(record) == [f"text such as {ignored!r} is ignored"] * bool(ignored)


def test_ignored_text_is_noted_in_one_game_only():
    games = read_all(f"{WIPE_OUT}\nRound two\n{WIPE_OUT}\n{WIPE_OUT}")
    assert [len(game.notes) for game in games] == [0, 1, 0]


@pytest.mark.parametrize("word", ["", "pass", "PA", "--"])
def test_a_forced_pass_may_be_written_or_not(word):
    record = read(f"c4 c3 c2 b2 e6 c1 a1 a3 {word} c5")
    assert record.board == new_game("othello", "c4 c3 c2 b2 e6 c1 a1 a3 pass c5").cells()
    assert len(record.moves) == 9


def test_a_game_to_a_line_with_a_bad_one_among_them():
    items = read_all(f"{WIPE_OUT}\nf5d6c3\nf5f6\nf5d6a1\nf5 d6 z9 c3\nd3c3c4")
    found = [str(item) if isinstance(item, RecordError) else moves(item) for item in items]
    assert found == [
        *(WIPE_OUT, "f5 d6 c3", "f5 f6"),
        "move 3, a1, is illegal: it flips nothing",
        *("z9 is not a move", "d3 c3 c4"),
    ]
    assert items[0].info.result == "B+64"


def test_tags_before_a_transcript_give_its_game_info():
    text = '[Black "A"]\n[White "B"]\n[Date "2001.02.03"]\n[Result "30-34"]\n1. F5 D6\n\n'
    assert [r.info for r in read_all(text * 2)] == [
        GameInfo("A", "B", "", "", "W+4", "2001-02-03")
    ] * 2


@pytest.mark.parametrize(
    "text",
    [
        f"{BOARD} O",
        f"{BOARD}O",
        f"{BOARD}\nO",
        "  A B C D E F G H\n"
        + "".join(f"{n + 1} {' '.join(BOARD[8 * n : 8 * n + 8])}\n" for n in range(8))
        + "White to move",
        f"{BOARD.lower().replace('-', '.')} white",
        f"{BOARD.replace('X', '*')} O;",
        f"{BOARD} O; A2:+6;",
        "\n".join([*(" ".join(BOARD[at : at + 8]) for at in range(0, 64, 8)), "O"]),
    ],
)
def test_a_board(text):
    position, expected = last_position(read(text)), new_game("othello", board=f"{BOARD} O")
    assert (position.cells(), position.to_move) == (expected.cells(), Side.SECOND)


def test_a_board_is_not_taken_for_a_smaller_one_with_which_it_begins():
    board = "-" * 16 + "O" + "-" * 10 + "OX" + "-" * 35
    assert read(f"{board} X").board == new_game("othello", board=f"{board} X").cells()


def test_ggf_with_times_and_values_that_ends_on_a_pass():
    record = read(GGF)
    assert (moves(record), record.info[:2]) == ("c4 c3 c2 b2 e6 c1 a1 a3", ("a", "b"))
    position = last_position(record)
    assert (position.moves[8:], position.to_move) == ([position.pass_move], Side.SECOND)
    assert written(".ggf", record).decode().strip() == GGF.replace("BO[", "RE[?]BO[")


def test_ggf_notes_stray_text_and_takes_a_result_in_words():
    record = read(GGF.replace("B[E6]", " oops B[E6]").replace("TY[", "RE[White wins]TY["))
    assert (record.moves, record.info.result) == (read(GGF).moves, "W+")
    assert notes(record) == ["stray characters such as oops are ignored"]


@pytest.mark.parametrize(
    ("score", "result"), [("+12.000", "B+12"), ("-64.00:r", "W+R"), ("0.00", "Draw"), ("?", "")]
)
def test_a_ggf_result(score, result):
    record = read("1 " + GGF.replace("TY[", f"RE[{score}]DT[1071494643]RB[1900.5]TY["))
    assert record.info == GameInfo("a", "b", "1900.5", "", result, "2003-12-15")
    assert read(written(".ggf", record)) == record


@pytest.mark.parametrize(
    "text",
    [
        "(;GM[2];B[fe];W[df])",
        "(;GM[2]SZ[8];B[f5];W[D6])",
        "(;GM[2]AB[de][ed]AW[dd][ee]PL[B];B[fe]C[x];W[df])",
    ],
)
def test_othello_in_sgf(text):
    assert read(text).board == new_game("othello", "f5 d6").cells()


@pytest.mark.parametrize("spec", ["othello", "othello:size=6", "othello:size=4"])
@pytest.mark.parametrize("suffix", [".sgf", ".ggf", ".txt", ".pgn", ".edax.sgf"])
def test_a_round_trip(spec, suffix):
    for seed in range(15):
        *_, position = random_game(spec, seed)
        back = last_position(read(written(suffix, random_record(spec, seed))))
        assert (back.moves, back.cells()) == (position.moves, position.cells())


def test_unfinished_games_stay_apart_as_transcripts():
    chance, games = random.Random(1), []
    for seed in range(150):
        names = moves(random_record("othello", seed)).split()
        games.append(read(" ".join(names[: chance.randint(1, 30)])))
    assert [r.moves for r in read_all(b"".join(written(".txt", game) for game in games))] == [
        game.moves for game in games
    ]


def test_wthor_takes_its_names_from_beside_it(tmp_path):
    path = tmp_path / "base"
    path.write_bytes(samples.wthor_games((1, 0, 64, WIPE_OUT), (0, 1, 20, "f5 a1"))[:-1] + b"\0")
    assert next(iter(Scanner([path]))).item.info[:2] == ("#1", "#0")
    (tmp_path / "WTH.JOU").write_bytes(samples.wthor_names("Léa", "Tom"))
    (tmp_path / "wth.trn").write_bytes(samples.wthor_names("Open", width=26))
    good, bad = Scanner([path])
    assert good.item.info == GameInfo("Tom", "Léa", "", "", "B+64", "2024", "Open")
    assert str(bad) == f"{path}, game 2: move 2, a1, is illegal: it flips nothing"


def test_a_wthor_file_that_is_cut_short_gives_what_it_has():
    data = samples.wthor_games(*[(0, 0, 32, "f5")] * 3)[:-10]
    *games, fault = (item for item, _ in wthor.read(data, wthor.Names()))
    assert [game.info.result for game in games] == ["Draw"] * 2
    assert str(fault) == "it has only 2 of its 3 games"


def test_the_real_problems_are_boards_with_their_scores_as_comments():
    records = read_all(shared_file("othello/fforum-1-19.obf").read_bytes())
    assert len(records) == 19
    assert GameTree.from_record(records[0]).root.comment.startswith("G8:+18")


@pytest.mark.parametrize("spec", [s for s in VARIANTS if s.startswith(("isolation", "tictactoe"))])
def test_plyg_round_trips(spec):
    record = random_record(spec, 1, first="a: b", second="moves: 둘", date="2024-05-31")
    assert record.info.result
    assert read_all(record.text * 2) == [record] * 2


def test_plyg_keeps_keys_that_it_does_not_know():
    record = read(PLAIN.replace("moves", "Result: Second+R\nmood: fine\nmoves"))
    assert record.info.result == "W+R"
    assert b"\nresult: second+r\nmood: fine\n" in record.text.lower()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN.replace("record 1", "record 3"), "newer Plyground"),
        (PLAIN.replace("isolation", "chess"), "unknown game 'chess'"),
        (PLAIN.replace("c2", "a1"), "move 2, a1, is illegal"),
        (PLAIN.replace("first:", "first"), "is not a key and a value"),
        ("plyground record 1\nmoves: a1", "does not name its game"),
        ("f5 d6 c3 d3\nc9 f4 f6 f3", "c9 is not a move"),
        (BOARD[1:], "a board is 64"),
        (BOARD[1:] + " X", "a board is 64"),
        ("(;GM[2];B[fe];B[df])", "move 2 is out of turn"),
        (GGF.replace("B[A1]W[A3]B[PA//0.4]", "b[A1]"), r"b\[A1\] is not a move"),
        (GGF.replace("B[A1]W[A3]B[PA//0.4]", "BA1]"), r"BA1\] is not a move"),
        (GGF.replace("BO[8 -", "BO[10 -----"), "is not a board"),
    ],
)
def test_a_bad_record_names_the_cause(text, cause):
    with pytest.raises(RecordError, match=cause):
        read(text)
