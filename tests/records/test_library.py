import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from plyground.errors import LibraryError
from plyground.records.game_info import rank_level
from plyground.records.library import store as module
from plyground.records.library.filters import Ending, Filter, Origin
from plyground.records.library.store import FILE_NAME, HeadToHead, Library
from tests.records.samples import LESSON, random_record, read

HOSTILE = "x'); DROP TABLE games; --%_"
IMPORTED = [
    read(LESSON),
    read("(;PB[井山 裕太]BR[4級]PW[ヒカル]RE[B+1.5]DT[2020-05-01])"),
    read(f"(;GM[2]PB[André]PW[{HOSTILE}]RE[0]DT[2020])"),
]


def played(first, second, result, seed=1):
    return random_record("go:size=5", seed, first=first, second=second, result=result)


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path, timeout=0.05) as opened:
        opened.add(IMPORTED)
        yield opened


def firsts(library, **wanted):
    return [entry.info.first for entry in library.find(Filter(**wanted))]


def test_a_game_is_added_once_and_comes_back_whole(library):
    again = read(LESSON.replace(";B[ee]", "\r\n;B[ee]").encode("utf-16"))
    other = read(LESSON.replace("An idea", "Another idea"))
    assert library.add([again, other, other]) == [(1, False), (4, True), (4, False)]
    assert library.load(1).text == IMPORTED[0].text
    entry = list(library.find(Filter()))[-1]
    assert entry[1:] == (IMPORTED[0].game, IMPORTED[0].info, 3, IMPORTED[0].board, *[False] * 3)


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        *(({"name": name}, ["이세돌"]) for name in ("세돌", "이세ㄷ", "柯洁", "柯 이", "a ] b")),
        *(({"name": name}, ["井山 裕太"]) for name in ("井山裕太", "ひかる", "ﾋｶﾙ")),
        *(({"name": name}, ["André"]) for name in ("ANDRE", "%", HOSTILE)),
        ({"name": "nobody"}, []),
        ({"game": "go"}, ["井山 裕太", "이세돌"]),
        ({"player": "andré"}, ["André"]),
        ({"player": "井山"}, []),
        ({"levels": (rank_level("5k"), rank_level("4k"))}, ["井山 裕太"]),
        ({"levels": (rank_level("1d"),) * 2}, ["이세돌"]),
        ({"ending": Ending.SECOND}, ["이세돌"]),
        ({"ending": Ending.DRAW}, ["André"]),
        ({"since": "2020"}, ["André", "井山 裕太"]),
        ({"since": "2020-05-01", "until": "2020-05"}, ["井山 裕太"]),
        ({"until": "2016"}, ["이세돌"]),
        ({"origin": Origin.PLAYED}, []),
    ],
)
def test_filters(library, wanted, found):
    assert firsts(library, **wanted) == found
    assert library.first_page(Filter(**wanted), 1)[1] == len(found)


def test_the_users_record_counts_only_their_finished_games_against_a_machine(library):
    for game in [
        *(("human", "mcts", result) for result in ("B+R", "W+1", "Draw", "")),
        *(("mcts", "human", "W+R"), ("random", "human", "B+2")),
        *(("human", "human", "B+R"), ("mcts", "mcts", "B+R")),
    ]:
        library.save(played(*game), None)
    library.add([played("human", "mcts", "B+R", seed=2)])
    assert set(library.head_to_head()) == {
        HeadToHead("go", "random", 0, 0, 1),
        ("go", "mcts", 2, 1, 1),
    }
    assert sorted(firsts(library, ending=Ending.WON)) == ["human", "mcts"]
    assert firsts(library, origin=Origin.WATCHED) == ["mcts"]


def test_two_windows_on_one_game_do_not_overwrite_each_other(library):
    slot = library.save(played("human", "mcts", ""), None)
    one, other = (library.save(played("human", "mcts", "", seed), slot) for seed in (2, 3))
    assert one.id == slot.id != other.id
    assert library.load(one.id).text == played("human", "mcts", "", 2).text
    assert library.unfinished().slot == other


def test_a_deletion_can_be_undone_until_it_is_purged(library, monkeypatch):
    one, _ = library.delete(1)
    rest, count = library.delete(Filter())
    assert (count, firsts(library), library.load(1)) == (2, [], None)
    library.restore(one)
    assert firsts(library) == ["이세돌"]
    monkeypatch.setattr(module, "KEEP_DELETED", -1)
    library.delete(Filter(name="nobody"))
    library.restore(rest)
    with library.database.reading() as connection:
        assert connection.execute("SELECT count(*) FROM contents").fetchone() == (1,)


def test_reading_makes_no_library(tmp_path):
    assert Library(tmp_path / "none").first_page(Filter(), 5) == ([], 0)
    assert not (tmp_path / "none").exists()


def newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (newer, "from a newer Plyground"),
        (foreign, "is damaged"),
        (lambda path: path.write_bytes(b"not a database" * 99), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(32768, b"x")), "is damaged"),
    ],
)
def test_a_library_that_cannot_be_used_is_left_as_it_is(library, tmp_path, spoil, cause):
    library.database.close()
    spoil(tmp_path / FILE_NAME)
    before = (tmp_path / FILE_NAME).read_bytes()
    for use in (lambda: library.add([played("a", "b", "")]), lambda: firsts(library)):
        with pytest.raises(LibraryError, match=cause):
            use()
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_locked_library_is_read_and_later_written(library, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(LibraryError, match="locked by another program"):
            library.add([played("a", "b", "")])
        assert len(firsts(library)) == 3
    assert library.add([played("a", "b", "")]) == [(4, True)]


def test_a_full_disk_loses_nothing(library):
    with library.database.reading() as connection:
        connection.execute("PRAGMA max_page_count = 1")
    with pytest.raises(LibraryError, match="is full"):
        library.add([played("a", "b", "", seed) for seed in range(50)])
    assert len(firsts(library)) == 3


def test_three_programs_start_a_library_and_write_at_once(tmp_path):
    program = """if True:
        import pathlib, sys
        from plyground.records.reading import read_one
        from plyground.records.library.store import Library
        library = Library(pathlib.Path(sys.argv[1]))
        input()
        for n in range(100):
            library.add([read_one(b"(;PB[%d])" % n)])
            library.save(read_one(b"(;PW[%d])" % n), None)
    """
    command = [sys.executable, "-c", program, str(tmp_path)]
    writers = [subprocess.Popen(command, stdin=subprocess.PIPE) for _ in range(3)]
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0] * 3
    with Library(tmp_path) as library:
        assert (library.count(Filter(origin=Origin.IMPORTED)), library.count(Filter())) == (
            100,
            400,
        )
