"""Folders and archives, in and out."""

import bz2
import gzip
import io
import lzma
import os
import tarfile
import zipfile

import pytest

from plyground.errors import RecordError
from plyground.records import scanner, writing
from plyground.records.scanner import Scanner
from tests.records import samples
from tests.records.samples import LESSON, SGF, random_record, read

GAME = SGF.format(name="a").encode()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def tarred(members):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w") as archive:
        for name, data in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return file.getvalue()


@pytest.fixture
def scan(tmp_path):
    """What a file of that content holds: the first player of each game, or the fault."""

    def scan_(data):
        (tmp_path / "file").write_bytes(data)
        return [
            str(found).removeprefix(str(tmp_path / "file"))
            if isinstance(found.item, RecordError)
            else found.item.info.first
            for found in Scanner([tmp_path / "file"])
        ]

    return scan_


@pytest.mark.parametrize("squeeze", [bytes, gzip.compress, lzma.compress, bz2.compress])
@pytest.mark.parametrize("pack", [zipped, tarred])
def test_archives_are_known_by_their_content_and_nothing_is_unpacked(scan, tmp_path, pack, squeeze):
    members = {
        "../up.dat": GAME,
        "bad.sgf": b"nonsense",
        "README": b"Games of 1999",
        "__MACOSX/._a.sgf": b"\0\5\26\7",
        "inner.zip": zipped({"deep.gz": gzip.compress(LESSON.encode())}),
    }
    first, bad, last = scan(squeeze(pack(members)))
    assert (first, last) == ("a", "이세돌")
    assert bad.startswith("/bad.sgf: it holds no game")
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_wthor_finds_names_that_come_later_in_the_archive(scan):
    members = {"a": samples.wthor_games((1, 0, 40, "f5")), "z": samples.wthor_names("Léa", "Tom")}
    assert scan(lzma.compress(tarred(members))) == ["Tom"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: zipped({"big.sgf": data})])
def test_the_limit_is_on_the_unpacked_size(scan, monkeypatch, pack):
    monkeypatch.setattr(scanner, "MAX_FILE_BYTES", 1 << 20)
    assert scan(pack(GAME.ljust(1 << 20))) == ["a"]
    assert "at most 1 MB, unpacked" in scan(pack(GAME.ljust((1 << 20) + 1)))[0]


def test_a_tar_ends_at_a_member_that_is_too_large(scan, monkeypatch):
    monkeypatch.setattr(scanner, "MAX_FILE_BYTES", 1 << 20)
    game, large, rest = scan(gzip.compress(tarred({"a": GAME, "b": bytes(2 << 20), "c": GAME})))
    assert (game, large[:3], rest) == ("a", "/b:", ": the rest of the archive is not read")


def test_damage_and_nesting_are_named(scan):
    assert "archive is damaged" in scan(gzip.compress(GAME)[:-9])[0]
    assert "archive is damaged" in scan(zipped({"a": GAME})[:-9])[0]
    data = GAME
    for _ in range(9):
        data = gzip.compress(data)
    assert "nested too deeply" in scan(data)[0]


def test_a_folder_is_scanned_with_progress(tmp_path):
    (tmp_path / "바둑").mkdir()
    for name, data in {"바둑/one": GAME * 3, "two.sgf": GAME, "photo.png": b"\x89PNG\0"}.items():
        (tmp_path / name).write_bytes(data)
    if os.name == "posix":
        os.mkfifo(tmp_path / "pipe.sgf")
        (tmp_path / "loop").symlink_to(tmp_path)
    scan = Scanner([tmp_path])
    shares = [scan.done for _found in scan]
    assert (len(shares), scan.skipped, scan.done) == (4, 1, 1)
    assert shares == sorted(set(shares))


MIXED = [read(LESSON), random_record("othello", 1), random_record("isolation", 1)]


@pytest.mark.parametrize(
    ("name", "kept"),
    [("a.sgf", [0, 1]), ("a.SGF.gz", [0, 1]), ("a.plyg.xz", [2]), ("a.zip", [0, 1, 2])],
)
def test_what_is_written_reads_back_whole(tmp_path, name, kept):
    written = writing.write(tmp_path / name, [(record.kind, record.text) for record in MIXED])
    assert written[:2] == (len(kept), 3 - len(kept))
    assert [found.item.text for found in Scanner([tmp_path / name])] == [
        MIXED[i].text for i in kept
    ]


def test_a_failure_leaves_the_old_file_and_no_other(tmp_path):
    def games():
        yield "go", GAME
        raise OSError(28, "No space left on device")

    for name, given, cause in (
        ("a.sgf", games(), "cannot be written: No space"),
        ("a.ggf", [("go", GAME)], "cannot hold this game"),
        ("b.sgf", [], "no games to write"),
        ("a.doc", [], "must end in .sgf"),
    ):
        (tmp_path / name).write_text("old")
        with pytest.raises(RecordError, match=cause):
            writing.write(tmp_path / name, given)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"] * 4
