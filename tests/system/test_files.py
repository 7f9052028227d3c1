"""Saving over what is already there."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from plyground.system import files
from plyground.system.files import AccessError, atomically, check_writable, write_file

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and devices")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "other").mkdir()
    (path := tmp_path / "other/old").write_bytes(b"old text")
    yield path
    assert not list(tmp_path.rglob("*.part"))


def python(code, **options):
    prelude = "from pathlib import Path; from plyground.system.files import *\n"
    return subprocess.run([sys.executable, "-c", prelude + code], **options)


@pytest.mark.parametrize("name", ["old", "missing"])
def test_a_link_is_kept_even_if_it_dangles(name, old, tmp_path):
    (link := tmp_path / "link").symlink_to(f"other/{name}")
    check_writable(link)
    write_file(link, b"new")
    assert link.readlink() == Path(f"other/{name}")
    assert old.with_name(name).read_bytes() == b"new"


@pytest.mark.parametrize("target", ["link", "nowhere/file", "other"])
def test_a_link_that_leads_to_no_place_for_a_file_is_refused(target, old, tmp_path):
    (link := tmp_path / "link").symlink_to(target)
    for attempt in (check_writable, lambda path: write_file(path, b"new")):
        with pytest.raises(AccessError, match="link cannot be written"):
            attempt(link)
    assert link.is_symlink()


@pytest.mark.parametrize("mode", [0o600, 0o666, 0o751])
def test_the_mode_and_the_owner_are_kept(mode, old):
    old.chmod(mode)
    if os.getuid() == 0:
        os.chown(old, 1234, 5678)
    before = old.stat()
    write_file(old, b"new")
    after = old.stat()
    assert stat.S_IMODE(after.st_mode) == mode
    assert (after.st_uid, after.st_gid) == (before.st_uid, before.st_gid)


def test_a_new_file_has_the_usual_mode(old):
    write_file(new := old.with_name("new"), b"new")
    assert new.stat().st_mode == old.stat().st_mode


def test_a_read_only_file_is_refused(old, monkeypatch):
    old.chmod(0o444)
    if os.getuid() == 0:  # Root may write anything.
        monkeypatch.setattr(files.os, "access", lambda path, _how: path.stat().st_mode & 0o200)
    for attempt in (check_writable, lambda path: write_file(path, b"new")):
        with pytest.raises(AccessError, match="it is read-only"):
            attempt(old)
    assert old.read_bytes() == b"old text"


@pytest.mark.parametrize("text", [b"", b"new", b"a text that is longer"])
def test_a_hard_link_sees_the_new_text_but_never_that_of_a_failed_write(text, old):
    (twin := old.with_name("twin")).hardlink_to(old)
    with pytest.raises(ZeroDivisionError), atomically(old) as file:
        file.write(b"half" * (1 // 0))
    assert twin.read_bytes() == b"old text"
    write_file(old, text)
    assert (twin.read_bytes(), twin.samefile(old)) == (text, True)


def test_a_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(pipe, b"new")
        assert (reader.read(), pipe.is_fifo()) == (b"new", True)


def test_a_device_is_written_and_not_replaced():
    ours, theirs = os.openpty()
    write_file(device := Path(os.ttyname(theirs)), b"new")
    assert (os.read(ours, 9), device.is_char_device()) == (b"new", True)
    os.close(ours)
    os.close(theirs)


def test_standard_output_is_added_to_where_it_is_a_file(old, tmp_path):
    (link := tmp_path / "link").symlink_to("/dev/stdout")
    with old.open("ab") as output:
        python(f"write_file(Path({str(link)!r}), b', new'); print(', more')", stdout=output)
    assert old.read_bytes() == b"old text, new, more\n"


def test_an_exit_removes_what_a_thread_was_writing(old):
    code = f"""
import threading
begun = threading.Event()
def write():
    with atomically(Path({str(old)!r})):
        begun.set()
        threading.Event().wait()
threading.Thread(target=write, daemon=True).start()
begun.wait()"""
    python(code, check=True)
    assert list(old.parent.iterdir()) == [old]
