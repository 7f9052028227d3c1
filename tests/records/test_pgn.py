"""Othello in PGN."""

import pytest

from plyground import Side, new_game
from plyground.errors import RecordError
from plyground.records.record import MAX_NODES, GameInfo
from plyground.records.tree import GameTree
from tests.records.samples import TEXTS, WIPE_OUT, moves, notes, read, read_all, written

TAG = '[Event "x"]\n'


def body(record):
    """The record's SGF, after the properties that every record has."""
    return record.text.decode().removeprefix("(;FF[4]GM[2]CA[UTF-8]SZ[8]").strip()[:-1]


@pytest.mark.parametrize(
    ("tags", "name"),
    [
        (r'[Event "x"] [Black "A \"B\" C"]', 'A "B" C'),
        (r'[Event "x"][black"a\\b]"]', "a\\b]"),
        ('[ Black\n  "A; {B}" ]', "A; {B}"),
        ('[Black "A "B" C"]', 'A "B" C'),
        (r'[Black "C:\"] ', "C:\\"),
        ('[Black "?"]', ""),
        ('% [Black "No"]\n[White "B"]\n{and}\n[Black "A"]', "A"),
    ],
)
def test_tags(tags, name):
    record = read(f"{tags}\n1. f5 d6 *")
    assert (record.info.first, moves(record), notes(record)) == (name, "f5 d6", [])


@pytest.mark.parametrize("text", ["Sent from my phone", '[White "B]', "[White “B”]"])
@pytest.mark.parametrize("form", ['{}\n[Black "A"]', '[Event "x"]\n{}\n[Black "A"]'])
def test_text_that_is_no_tag_gets_a_note(form, text):
    record, following = read_all(f"{form.format(text)}\n1. f5 d6 *\n{TAG}1. d3 *")
    assert (record.info.first, moves(record), notes(following)) == ("A", "f5 d6", [])
    assert notes(record) == [f"text such as {text!r} is ignored"]


def test_the_tag_overrules_another_result_with_a_note():
    record = read('[Result "33-31"] 1. f5 0-1')
    assert (record.info.result, notes(record)) == (
        "B+2",
        ["it gives two results, so 0-1 is ignored"],
    )
    assert notes(read('[Result "33-31"] 1. f5 1-0')) == []


@pytest.mark.parametrize("tags", ["", TAG])
@pytest.mark.parametrize(
    ("movetext", "sgf"),
    [
        (
            "1. f5 {a\nb} f6 (1... d6 (1... f4)) 2. e6 ; c4 too",
            ";B[fe]C[a\nb](;W[ff];B[ef]C[c4 too])(;W[df])(;W[fd])",
        ),
        ("1. f5 ; d6\n; c3\nf6", ";B[fe]C[d6\nc3];W[ff]"),
        ("1. f5\n% d6 {\nf6 *", ";B[fe];W[ff]"),
        ("1. f5 {a {d6} ( ;} f6 {b { c} 2. e6", ";B[fe]C[a {d6} ( ;];C[b { c]W[ff];B[ef]"),
        ("1.f5! 1...f6 $14 $2 2 e6?!", ";B[fe]TE[1];BM[1]NG[14]W[ff];B[ef]DO[]"),
        ("1. f5 ({Or} 1. d3 c3 *) f6", "(;B[fe];W[ff])(;B[dc]C[Or];W[cc])"),
        ("1. f5 (+2) f6 (a book move)", ";B[fe]C[+2];C[a book move]W[ff]"),
        ("1. f5 f6 (1... a1 2. b1) 2. e6", ";B[fe](;W[ff];B[ef])(;W[aa];B[ba])"),
        ("1. f5 * {Adjourned.}", ";B[fe]C[Adjourned.]"),
    ],
)
def test_movetext(tags, movetext, sgf):
    record = read(tags + movetext)
    assert body(record) == "EV[x]" * bool(tags) + sgf
    assert read(written(".pgn", record)) == record


@pytest.mark.parametrize("word", ["", "pass", "--", "PA", "@@@@"])
@pytest.mark.parametrize("comment", ["", "{Oh.}"])
def test_a_pass(word, comment):
    record = read(f"{TAG}1. c4 c3 2. c2 b2 3. e6 c1 4. a1 a3 {comment} 5. {word} c5 *")
    assert body(record).endswith(";B[];W[ce]")


@pytest.mark.parametrize(
    ("text", "result"),
    [
        *((f'[Result "{score}"] 1. f5', "B+2") for score in ("33-31", "33 - 31")),
        *((f"{TAG}1. f5 {marker}", "Draw") for marker in ("32-32", "1/2-1/2")),
        ("1. f5 d6 20-44", "W+24"),
        *(('[Result "W+4"] 1. f5 *', "W+4"), ('[Result "draw"] 1. f5 *', "Draw")),
        ('[Result "0-1"] 1. f5 0-1', "W+"),
        ('[Result "1-0"] [Termination "Time forfeit"] 1. f5', "B+T"),
        (f"{TAG}1. f5 4-1\n2. d6 3-3", ""),
        (f"{TAG}1. f5 4-1", ""),
        (f"{TAG}{WIPE_OUT} *", "B+64"),
    ],
)
def test_a_result(text, result):
    assert read(text).info.result == result


@pytest.mark.parametrize("ending", ["\n*\n", "\n\n*\n\n", " 1-0 ", "\n\n", "\n{Not played}\n\n"])
def test_a_game_with_no_moves_keeps_its_tags_to_itself(ending):
    first, second = read_all(f'[Event "x"]\n[White "W"]{ending}[Black "B"]\n1. f5 *')
    assert (first.info.second, first.info.event, first.moves) == ("W", "x", [])
    assert (second.info, moves(second)) == (GameInfo("B"), "f5")


def test_tags_end_with_their_game():
    text = '[Black "A"]\n[White "B"]\n[Black "C"]\n1. f5 *\n1. d3 *\n'
    text += '[White "D"]\nz9 f5\n[Round "1"] c4'
    one, two, three, bad, four = read_all(text)
    assert [game.info[:2] for game in (one, two, three, four)] == [
        *(("A", "B"), ("C", ""), ("", ""), ("", ""))
    ]
    assert str(bad) == "z9 is not a move"


def test_empty_lines_between_the_tags_of_one_game():
    for text in (
        '[White "B"]\n\n[Black "A"]',
        '[Site "s"]\n[Round "1"]\n\n[Black "A"]\n[White "B"]',
    ):
        assert read(f"{text}\n\n1. f5").info[:2] == ("A", "B")


@pytest.mark.parametrize(
    "movetext",
    [
        "f5d6c3",
        "1) f5 2) d6 3) c3",
        "f5;d6;c3",
        "1. f5 ; d6 ; c3",
        "1. f5 d6; 2. c3",
        "1. f5 d6 ; 2. c3! *",
        "ｆ５ｄ６ｃ３",
        "Moves: f5, d6, c3",
        "1. f5 d6 *\n2. c3",
        "---------------------------OX------XO--------------------------- X;F5D6C3",
    ],
)
def test_any_transcript_may_follow_tags(movetext):
    record = read(f'[Black "A"]\n{movetext}')
    assert (body(record), notes(record)) == ("PB[A];B[fe];W[df];B[cc]", [])
    assert moves(read(movetext)) == "f5 d6 c3"


def test_what_is_not_strict_pgn_loses_its_comments_with_a_note():
    record = read(TAG + "f5d6 {c4\nd3} c3 (c5\n(c4)) d3")
    assert moves(record) == "f5 d6 c3 d3"
    assert notes(record) == ["it is not strict PGN, so only its main line is read"]


def test_a_comment_that_is_never_closed_ends_with_its_game():
    games = read_all(f'{TAG}1. f5 {{oh\n\n[Black "A"]\n1. d3 {{yes}} *')
    assert [(moves(game), game.info.first) for game in games] == [("f5", ""), ("d3", "A")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TAG + "1. f5 {x} a1 *", "move 2, a1, is illegal"),
        (TAG + "1. Nf3 Nf6 *", "Nf3 is not a move"),
        ('[FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"] *', "is not a board"),
        ('[FEN "8/8/8/3pP4/3Pp2/8/8/8 b - - 0 1"] *', "is not a board"),
        ('[remote "origin"]\nurl = x', "holds no game"),
        pytest.param(TAG + "f5 " + "(" * 2 * MAX_NODES, "at most", id="long"),
    ],
)
def test_a_bad_game_names_the_cause(text, cause):
    with pytest.raises(RecordError, match=cause):
        read(text)


def test_fen_has_the_last_row_first_and_small_letters_for_black():
    record = read('[FEN "P7/8/8/3pP3/3Pp3/8/8/7p w - - 0 1"]\n1... e3 *')
    board = "-------X" + "-" * 16 + "---OX------XO---" + "-" * 16 + "O------- O"
    assert record.board == new_game("othello", "e3", board=board).cells()
    assert GameTree.from_record(record).position.to_move is Side.FIRST


def test_what_is_written():
    lost = set()
    record = read(TEXTS["pgn"].replace("[Result", '[Date "2024.05.??"] [ECO "a:b"] [Result'))
    assert written(".pgn", record, lost).decode() == (
        '[Event "Open"]\n[Site "?"]\n[Date "2024.05.??"]\n[Round "?"]\n[White "김철수"]\n'
        '[Black "A \\"B\\" C"]\n[Result "33-31"]\n[ECO "a:b"]\n\n'
        "1. f5 $1 {The\nusual.} 1... f6 (1... d6 $5 2. c3 (2. c5)) 2. e6 {c4 too} 33-31\n\n"
    )
    assert (read(written(".pgn", record)), lost) == (record, set())


@pytest.mark.parametrize("result", ["B+3", "W+64", "W+1", "B+R", "W+T", "W+F", "B+", "Draw"])
def test_a_result_comes_back(result):
    record = read(f"(;GM[2]RE[{result}]BR[3d];B[fe])")
    assert read(written(".pgn", record)) == record


@pytest.mark.parametrize(
    ("sgf", "movetext"),
    [
        (";B[fe];C[x](;W[df])(;C[y];W[ff])", "1. f5 {x} 1... d6 (1... f6 {y}) *"),
        (";B[fe](;)(;W[df])", "1. f5 (1. f5 d6) *"),
        ("C[x];AB[aa]C[y];B[fe]", "{x\n\ny} 1. f5 *"),
    ],
)
def test_nodes_that_are_not_moves(sgf, movetext):
    assert written(".pgn", read(f"(;GM[2]{sgf})")).decode().endswith(f"\n\n{movetext}\n\n")
