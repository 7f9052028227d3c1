"""A library that can be read but not written, and an export that cannot be written."""

import errno
import gc
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, nullcontext

import pytest

from plyground.records import writing
from plyground.records.library import database
from plyground.records.library.filters import Filter
from plyground.records.library.store import FILE_NAME, Library, insert_game, rows_of
from tests.records.samples import GGF, LESSON, read

PROGRAM = """if True:
    import pathlib, sys
    from plyground.errors import LibraryError
    from plyground.records.library.filters import Filter
    from plyground.records.library.store import Library
    with Library(pathlib.Path(sys.argv[1])) as library:
        for _line in sys.stdin:
            print(len(list(library.texts(Filter()))), len(library.batches.all()), end=" ")
            try:
                library.delete(1)
            except LibraryError as error:
                print(error, flush=True)
"""


@contextmanager
def reader(folder):
    """A function that has a program, which heeds permissions, read and then write the library."""
    command = [sys.executable, "-c", PROGRAM, str(folder)]
    if os.name == "nt" or (os.geteuid() == 0 and not shutil.which("setpriv")):
        pytest.skip("permissions would not be heeded")
    if os.geteuid() == 0:
        command = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override", *command]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:

        def ask():
            print(file=child.stdin, flush=True)
            return child.stdout.readline()

        yield ask


@pytest.mark.parametrize(
    ("endings", "version", "file_mode", "folder_mode"),
    [
        ([], 3, 0o444, 0o555),
        ([], 3, 0o644, 0o555),
        ([], 3, 0o444, 0o755),
        (["-wal"], 3, 0o444, 0o555),
        (["-wal", "-shm"], 3, 0o444, 0o555),
        ([], 1, 0o444, 0o555),
        (["-wal"], 2, 0o444, 0o555),
    ],
)
def test_a_read_only_library(tmp_path, monkeypatch, endings, version, file_mode, folder_mode):
    monkeypatch.setattr(database, "MIGRATIONS", database.MIGRATIONS[:version])
    (disk := tmp_path / "50% of a disk?#").mkdir()
    with Library(tmp_path) as library:
        with library.database.writing() as connection:
            for record in (read(LESSON), read(GGF)):
                insert_game(connection, *rows_of(record))
        if not endings:  # Otherwise the games are only in the log.
            library.database.close()
        for ending in ["", *endings]:
            shutil.copy(tmp_path / (FILE_NAME + ending), disk)
            (disk / (FILE_NAME + ending)).chmod(file_mode)
    disk.chmod(folder_mode)
    before = {path: path.read_bytes() for path in disk.iterdir()}
    with reader(disk) as ask:
        for answer in (ask(), ask()):
            assert answer == f"2 0 the library {disk / FILE_NAME} is read-only\n"
    assert {path: path.read_bytes() for path in disk.iterdir()} == before


def test_a_read_only_library_follows_what_its_owner_writes(tmp_path, monkeypatch):
    with Library(tmp_path) as owner, Library(tmp_path) as guest:
        monkeypatch.setattr(guest.database, "_is_protected", lambda: True)
        for count, text in enumerate((LESSON, GGF), start=1):
            owner.add([read(text)])
            assert guest.count(Filter()) == count
            owner.database.close()
            assert guest.count(Filter()) == count


@pytest.mark.filterwarnings("error")
def test_an_export_to_a_full_disk_names_that_file(run, plyground_home, tmp_path, monkeypatch):
    class FullDisk:
        def write(self, _data):
            raise OSError(errno.ENOSPC, "No space left on device")

    with Library(plyground_home) as library:
        library.add([read(LESSON), read(GGF)])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(writing, "atomically", lambda _path: nullcontext(FullDisk()))
    result = run("library export out.sgf")
    gc.collect()
    assert result.status == 2
    assert result.err == "plyground: out.sgf: it cannot be written: No space left on device\n"
