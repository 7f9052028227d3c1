"""The tables of file formats and of SGF dialects."""

from plyground.games import GAMES
from plyground.records import writing
from plyground.records.formats.registry import WRITERS
from plyground.records.formats.sgf.dialects import DIALECTS
from tests.records.samples import random_record, read


def test_the_games_with_an_sgf_number_are_those_with_a_dialect():
    assert {name for name, game in GAMES.items() if game.sgf_number} == set(DIALECTS)


def test_every_game_reads_back_from_every_format_that_holds_it():
    for name in GAMES:
        record = random_record(name, 1)
        texts = {suffix: writing.converted(suffix, name, record.text) for suffix in WRITERS}
        assert texts[writing.suffix_for(name)] == record.text
        assert all(read(text).moves == record.moves for text in texts.values() if text)


def test_the_suffix_that_holds_several_games():
    assert writing.suffix_for("go", "othello") == ".sgf"
    assert writing.suffix_for("isolation", "tictactoe") == ".plyg"
    assert writing.suffix_for("go", "isolation") == ".zip"
