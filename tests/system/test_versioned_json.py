import pytest

from plyground.system.files import AccessError, check_writable, write_file
from plyground.system.versioned_json import DamagedFileError, NewerFileError, load_json, save_json


def load(path):
    return load_json(path, 2, lambda stored: int(stored["count"]))


def test_what_is_saved_loads_in_its_own_version_and_in_later_ones(tmp_path):
    path = tmp_path / "new folder" / "file.json"
    for version in (1, 2):
        save_json(path, version, {"count": 7 * version})
        assert load(path) == 7 * version
    save_json(path, 3, {"other": "keys"})
    with pytest.raises(NewerFileError, match=r"file\.json is from a newer"):
        load(path)


def test_a_missing_file_is_none_and_an_unreadable_one_raises(tmp_path):
    (tmp_path / "file").touch()
    assert load(tmp_path / "none") is load(tmp_path / "file" / "none") is None
    with pytest.raises(AccessError, match="cannot be read: "):
        load(tmp_path)


@pytest.mark.parametrize(
    "data",
    [
        b"\xff",
        b"[]",
        pytest.param(b"[" * 100_000, id="deep"),
        b'{"version": 1}',
        b'{"version": 0, "count": 1}',
        b'{"version": true, "count": 1}',
        b'{"version": 1, "count": Infinity}',
    ],
)
def test_a_damaged_file_is_named(tmp_path, data):
    (tmp_path / "file.json").write_bytes(data)
    with pytest.raises(DamagedFileError, match=r"file\.json is damaged"):
        load(tmp_path / "file.json")


def test_a_path_that_cannot_be_written_is_named_with_the_cause(tmp_path):
    for path, cause in ((tmp_path, "it is a folder"), (tmp_path / "no/file", "no such folder")):
        with pytest.raises(AccessError, match=f"cannot be written: .*{cause}"):
            check_writable(path)
    with pytest.raises(AccessError, match="file cannot be written"):
        write_file(tmp_path / "no/file", b"")
