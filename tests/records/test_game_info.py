"""Ranks, results and dates, as people and servers write them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plyground.records.game_info import clean_text, rank_level, read_date, read_result
from tests.records.samples import GIB, NGF, UGF, notes, random_record, read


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
        *(("0000", ""), ("soon", ""), ("05/2024", "2024-05"), ("May 2024", "2024-05")),
        *((text, "2024-05-31") for text in ("31.05.2024", "31/5/2024 12:30", "5-31-2024")),
        *((text, "2024-05-31") for text in ("31 May 2024 10:15", "May 31st, 2024", "31. 5. 2024")),
        *((text, "2024-05-31") for text in ("Fri May 31 10:15:00 2024", "game 3 2024-05-31")),
        *(("05.05.2024", "2024-05-05"), ("01.02.2024 11:12", "2024"), ("31.05.24", "")),
    ],
)
def test_dates(text, date):
    assert read_date(text) == date


@pytest.mark.parametrize(
    "form",
    [
        "(;KM[7]RU[Chinese]DT[{date}])",
        "(;GM[2]DT[{date}])",
        "(;GM[Othello]DT[{date}];)",
        '[Date "{date}"]\n1. f5 d6',
        "plyground record 1\ngame: tictactoe\ndate: {date}\nmoves: a1",
        "plyground record 1\ngame: go\ndate: {date}\nmoves: a1",
        GIB.replace("2020- 6-14- 1-26-14", "{date}"),
        NGF.replace("20170316", "{date}"),
        UGF.replace("2019/03/08", "{date}"),
    ],
)
def test_every_format_reads_a_day_first_and_notes_a_doubt(form):
    certain, doubtful = (read(form.replace("{date}", d)) for d in ("31.05.2024", "01/02/2024"))
    assert (certain.info.date, notes(certain)) == ("2024-05-31", [])
    assert doubtful.info.date == "2024"
    assert "may have the day or the month first" in "".join(notes(doubtful))
    impossible, vague = (read(form.replace("{date}", d)) for d in ("31.02.2024", "2024-02-00"))
    assert (impossible.info.date, vague.info.date, notes(vague)) == ("2024-02", "2024-02", [])
    assert "does not exist, so only 2024-02 is kept" in "".join(notes(impossible))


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
