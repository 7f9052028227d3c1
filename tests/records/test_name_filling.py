"""WTHOR games that are imported both with and without their names."""

import itertools
import tarfile

import pytest

from plyground.records.formats import wthor
from plyground.records.library.filters import Filter
from plyground.records.library.importing import ImportStats, import_games
from plyground.records.library.store import Library
from plyground.records.scanner import Scanner
from tests.records import samples
from tests.records.samples import WIPE_OUT, notes, read
from tests.shared import shared_file

PLAYERS = samples.wthor_names("Léa", "Tom", "A]nn")
EVENTS = samples.wthor_names("Open", "Cup", width=26)
LISTS = {
    "none": {},
    "players": {"wthor.jou": PLAYERS},
    "events": {"Wthor.Trn": EVENTS},
    "old": {"WTH.JOU": samples.wthor_names("Léa", "Tom")},
    "all": {"WTHOR.JOU": PLAYERS, "WTHOR.TRN": EVENTS, "wth.jou": samples.wthor_names("Léa")},
}
NAMED = {("Léa", "Tom", "Open"), ("A]nn", "Tom", "Open"), ("Léa", "Tom", "Cup")}


@pytest.fixture
def library(tmp_path):
    """With a folder for each of LISTS. In each, three games have the same moves."""
    data = bytearray(samples.wthor_games(*[(black, 1, 64, WIPE_OUT) for black in (0, 2, 0)]))
    data[-wthor.GAME.size] = 1  # The last one's tournament.
    for folder, lists in LISTS.items():
        (tmp_path / folder).mkdir()
        for name, content in (lists | {"games.wtb": data}).items():
            (tmp_path / folder / name).write_bytes(content)
    with Library(tmp_path) as opened:
        yield opened


def imported(library, *folders):
    paths = [library.database.path.parent / folder / "games.wtb" for folder in folders]
    import_games(library, Scanner(paths), stats := ImportStats())
    return stats.added, stats.filled, stats.duplicates


def names(library):
    return sorted((*entry.info[:2], entry.info.event) for entry in library.find(Filter()))


def test_names_are_filled_in_and_never_taken_away(library):
    assert imported(library, "none") == (3, 0, 0)
    assert imported(library, "all") == (0, 3, 0)
    assert imported(library, *LISTS) == (0, 0, 15)
    assert names(library) == sorted(NAMED)
    assert [entry.id for entry in library.find(Filter(name="nn open"))] == [2]
    assert read(library.load(2).text).info.first == "A]nn"


@pytest.mark.parametrize("order", [*itertools.permutations(["none", "old", "players", "events"])])
def test_any_order_in_one_import_gives_the_same_games(library, order):
    assert imported(library, *order)[0] == 3
    assert names(library) == sorted(NAMED)


def as_released(details):
    moves = "B[ef];W[fd];B[ec];W[ff];B[ge];W[df];B[eg];W[fe];B[ce]"
    return read(f"(;FF[4]GM[2]CA[UTF-8]SZ[8]DT[2024]{details}RE[B+64];{moves})")


def test_a_library_that_has_games_both_ways_keeps_one_of_each(library):
    library.add(map(as_released, ["PB[#0]PW[#1]", "PB[#2]PW[#1]", "EV[Open]PB[Léa]PW[Tom]"]))
    assert imported(library, "all") == (1, 2, 0)
    assert names(library) == sorted(NAMED)


def test_other_games_with_the_same_moves_are_left_alone(library):
    library.add(map(as_released, ["PB[#1]PW[#0]", "", "PB[#0]PW[#1]C[Mine.]"]))
    library.save(as_released("PB[#0]PW[#1]"), None)
    assert imported(library, "all") == (3, 0, 0)


def test_a_stored_game_stands_for_only_one_without_names(library):
    library.add([as_released("EV[Open]PB[Léa]PW[Tom]")])
    assert imported(library, "none") == (2, 0, 1)


@pytest.mark.parametrize(
    ("folder", "missing"), [("none", ["JOU", "TRN"]), ("players", ["TRN"]), ("all", [])]
)
def test_missing_names_get_a_note(library, tmp_path, folder, missing):
    found = notes(next(iter(Scanner([tmp_path / folder]))).item)
    assert [note.partition("WTHOR.")[2][:3] for note in found] == missing


def test_a_year_of_the_real_base(library, tmp_path):
    with tarfile.open(shared_file("othello/wthor.tar.xz"), "r|xz") as archive:
        members = ((entry.name, archive.extractfile(entry).read()) for entry in archive)
        files = dict(itertools.islice(members, 10))
    for folder in ("none", "all"):
        (tmp_path / folder / "games.wtb").write_bytes(files["WTH_1984.wtb"])
    for ending in ("JOU", "TRN"):
        (tmp_path / f"all/WTHOR.{ending}").write_bytes(files[f"WTH.{ending}"])
    count = imported(library, "none")[0]
    assert count > 500
    assert (imported(library, "all"), imported(library, "none")) == ((0, count, 0), (0, 0, count))
