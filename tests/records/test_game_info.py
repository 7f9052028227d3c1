"""Ranks, results and dates, as people and servers write them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plyground.records.game_info import clean_text, rank_level, read_date, read_result
from tests.records.samples import random_record, read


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
