"""Boards as other programs write them, and games to and from the engine Edax."""

import re

import pytest

from plyground import Side, new_game
from plyground.play.analysis.pasting import parse_pasted
from plyground.records import writing
from plyground.records.formats import losses
from plyground.records.tree import GameTree
from tests.records.samples import BOARD, WIPE_OUT, moves, notes, read, read_all, written

START = "---------------------------OX------XO---------------------------"
ROWS = [START[at : at + 8].replace("X", "*") for at in range(0, 64, 8)]
AFTER_F5 = "".join("-XO"[cell] for cell in new_game("othello", "f5").cells())
WITH_PASS = "c4 c3 c2 b2 e6 c1 a1 a3 c5"
ASSUMED = "the board does not say who is to move, so {} is assumed"


@pytest.mark.parametrize(
    ("text", "line", "side"),
    [
        (f"[8 {' '.join(ROWS)} *]", "", ""),
        (f"BO[8 {''.join(ROWS)} *]", "", ""),
        (f"8 {' '.join(ROWS)} *", "", ""),
        ("\n".join(["[8", *ROWS, "*]"]), "", ""),
        (f"[8 {' '.join(ROWS)} *] f5 d6", "f5 d6", ""),
        ("8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1", "", ""),
        (START, "", "Black"),
        (f"[8 {' '.join(ROWS)}]", "", "Black"),
        ("\n".join(ROWS), "", "Black"),
        (AFTER_F5, "f5", "White"),
        (f"{AFTER_F5} d6", "f5 d6", "White"),
        (str(new_game("othello", "f5")), "f5", "White"),
        (f"{new_game('othello', 'f5')}\nWhite to move", "f5", ""),
        (f"{START} X;F5D6C3", "f5 d6 c3", ""),
        (f"{START} X; f5 d6", "f5 d6", ""),
        (f"{START} X;F5", "f5", ""),
        (f"{START} X; F5:+0; D3:+0;", "", ""),
        (f"{START} X;{WITH_PASS.replace(' ', '')}", WITH_PASS, ""),
        ('[Event "x"] [Black "A"]\n1. f5 {a\nb} f6 (1... d6) 2. e6 ; c4 too', "f5 f6 e6", ""),
    ],
)
def test_a_board_is_read_and_pasted_alike(text, line, side):
    record, expected = read(text), new_game("othello", line)
    tree, pasted_notes = parse_pasted(text, new_game("othello"))
    assert GameTree.from_record(record).position.key == tree.position.key == expected.key
    assert notes(record) == [*map(str, pasted_notes)] == [ASSUMED.format(side)] * bool(side)


def test_a_word_after_a_board_is_not_taken_for_its_side():
    text = f"{AFTER_F5}\nBoard two"
    expected = ["text such as 'Board two' is ignored", ASSUMED.format("White")]
    assert notes(read(text)) == [*map(str, parse_pasted(text, new_game("othello"))[1])] == expected


@pytest.mark.parametrize("line", ["F5D6Z9", "F5D6C"])
def test_damaged_moves_after_a_board_are_not_taken_for_a_comment(line):
    assert [*map(str, read_all(f"{START} X;{line}"))] == [f"{line.lower()} is not a move"]


def test_a_side_that_cannot_move_is_not_assumed_to():
    cells = new_game("othello", WITH_PASS[:-3]).cells()
    record = read("".join("-XO"[cell] for cell in cells))
    assert GameTree.from_record(record).position.to_move is Side.SECOND
    assert moves(read(f"{START} e3")) == "e3"


def test_each_line_of_boards_and_games_is_one_record():
    games = read_all(f"{START}\n{AFTER_F5}\n{BOARD} X;\nF5D6\n{AFTER_F5} O;D6\nC4\nF5F6E6\nD3")
    assert [moves(game) for game in games] == ["", "", "", "f5 d6", "d6", "c4", "f5 f6 e6", "d3"]


@pytest.mark.parametrize(
    ("board", "line"),
    [(f"[8 {' '.join(ROWS)} *]", ""), (f"{START} X;{WITH_PASS.replace(' ', '')}", WITH_PASS)],
)
def test_new_game_takes_those_boards(board, line):
    assert new_game("othello", board=board).key == new_game("othello", line).key


def as_edax_writes(line, sgf_result, ggf_result, pgn_result):
    plays = [f"{'BW'[index % 2]}[{name}]" for index, name in enumerate(line.split())]
    return [
        "(;FF[4]GM[2]AP[edax:4.6]PC[Edax]PB[a]PW[b]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]"
        f"RE[{sgf_result}]{';'.join(plays)};)",
        f"(;GM[othello]PC[Edax]PB[a]PW[b]RE[{ggf_result}]"
        f"BO[8 {' '.join(ROWS)} *]{''.join(plays)};)",
        '[Event "?"]\n[Site "edax"]\n[Date "2026.??.??"]\n[Date "0.0.0"]\n[Time "255.0.0"]\n'
        f'[Black "a"]\n[White "b"]\n[Result "{pgn_result}"]\n\n 1. {line.replace("PA", "pass")}\n'
        f"{{b wins -31-95}} {pgn_result}\n\n\n",
    ]


@pytest.mark.parametrize("text", as_edax_writes(WITH_PASS[:-2] + "PA c5", "Void", "-127.000", "*"))
def test_an_unfinished_game_from_edax_has_no_result(text):
    record = read(text)
    assert (moves(record), record.info[:2], record.info.result) == (WITH_PASS, ("a", "b"), "")
    assert (record.notes, GameTree.from_record(record).node.comment) == ((), "")


@pytest.mark.parametrize("text", as_edax_writes(WIPE_OUT, "W+64", "-64.000", "0-1"))
def test_the_wrong_winner_from_edax_is_corrected_with_a_note(text):
    record = read(text)
    assert record.info.result == read(record.text).info.result == "B+64"
    assert notes(record) == ["Edax named the wrong winner, so the discs are counted again"]


def test_what_is_written_for_edax_has_its_squares_and_no_pass_that_it_would_play(tmp_path):
    record = read(f'[Black "a"] {WITH_PASS}')
    writing.write(path := tmp_path / "game.Edax.sgf", [(record.kind, record.text)])
    assert path.read_text().endswith(
        "PB[a];B[c4];W[c3];B[c2];W[b2];B[e6];W[c1];B[a1];W[a3];W[c5])\n"
    )
    assert b" 4. a1 a3 5. -- c5 *" in written(".pgn", record)
    assert written(".txt", read("f5 d6")).startswith(b"f5d6")


def test_ggf_for_edax_has_its_dates_and_puts_long_names_last():
    record = read("(;GM[2]DT[2024-05-31]LONG[x];B[fe])")
    assert re.search(rb"DT\[2024\.05\.31\].*B\[F5\]LONG\[x\];\)", written(".ggf", record))
    assert read(written(".ggf", record)) == record


@pytest.mark.parametrize(("name", "kept"), [("a[b", "a[b"), ("a\\b\\", "a\\b\\"), ("[a]", "(a)")])
def test_ggf_keeps_all_but_a_closing_bracket(name, kept):
    escaped, lost = re.sub(r"([]\\])", r"\\\1", name), set()
    text = written(".ggf", read(f"(;GM[2]PB[{escaped}]PW[x];B[fe])"), lost)
    assert [game.info[:2] for game in read_all(text * 2)] == [(kept, "x")] * 2
    assert lost == (set() if name == kept else {losses.BRACKETS})


@pytest.mark.parametrize(
    ("sgf", "loss", "suffixes"),
    [
        (
            "RE[B+64]" + "".join(f";{'BW'[n % 2]}[{m}]" for n, m in enumerate(WIPE_OUT.split())),
            0,
            "",
        ),
        (";B[fe]C[x]", losses.COMMENTS, ".ggf .txt .edax.sgf"),
        (";B[fe](;W[df])(;W[ff])", losses.VARIATIONS, ".ggf .txt .edax.sgf"),
        (";B[fe](;W[df])(;AB[aa])", losses.VARIATIONS, ".ggf .txt .edax.sgf .pgn"),
        (";B[fe]TR[aa]", losses.MARKS, ".ggf .txt .edax.sgf .pgn"),
        (";B[fe]V[1.5]", losses.MARKS, ".txt .edax.sgf .pgn"),
        ("PB[a];B[fe]", losses.DETAILS, ".txt"),
        ("TM[60];B[fe]", losses.DETAILS, ".txt .pgn"),
        (";B[fe];AB[aa];W[df]", losses.EARLY_MOVES, ".ggf .txt .edax.sgf .pgn"),
        ("RE[B+F];B[fe]", losses.RESULT, ".ggf"),
        ("RE[B+2.5];B[fe]", losses.RESULT, ".pgn"),
        ("AB[aa];B[fe]", losses.SET_UP, ".edax.sgf"),
        ("AB[aa]AW[ba]AE[dd:ee]PL[W];W[]", losses.LAST_PASS, ".txt .edax.sgf"),
    ],
)
def test_an_export_says_what_it_loses(sgf, loss, suffixes):
    for suffix in (".sgf", ".ggf", ".txt", ".pgn", ".edax.sgf"):
        written(suffix, read(f"(;GM[2]{sgf})"), lost := set())
        assert (loss in lost if loss else bool(lost)) == (suffix in suffixes.split()), suffix


def test_each_pass_keeps_its_own_time_in_ggf():
    board = "*O-O-O" + "-" * 58
    text = f"(;GM[Othello]TY[8]RE[+64]BO[8 {board} O]W[PA//1]B[C1]W[PA//2]B[E1]W[PA//3]B[G1];)\n"
    assert written(".ggf", read(text)).decode() == text
