"""The parts of the bundler. .ci/bundle builds and runs the whole."""

import os
import pkgutil
import plistlib
import tarfile
import zipfile

import pytest
from PIL import Image

import plyground
from bundle import archive, branding, contents, licences


def test_every_module_is_named_to_pyinstaller():
    walked = {module.name for module in pkgutil.walk_packages(plyground.__path__, "plyground.")}
    assert set(contents.modules()) == walked | {"plyground"}


@pytest.mark.parametrize(("platform", "form"), [("win32", "ICO"), ("darwin", "ICNS")])
def test_the_icon_is_drawn_in_several_sizes(tmp_path, platform, form):
    with Image.open(branding.write_icon(tmp_path, platform)) as icon:
        assert (icon.format, len(icon.info["sizes"]) > 4) == (form, True)
        assert len(icon.convert("RGBA").getcolors(1 << 20)) > 10


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "Plyground").mkdir()
    (folder / "program").write_bytes(b"\x7fELF\0GLIBC_2.9\0GLIBC_2.28\0GLIBCXX_3.4\0")
    (folder / "notes").write_bytes(b"\0GLIBC_2.99")
    return folder


@pytest.mark.skipif(os.name != "posix", reason="needs links and run bits")
def test_an_archive_keeps_links_and_run_bits(folder):
    (folder / "program").chmod(0o755)
    (folder / "link").symlink_to("program")
    with tarfile.open(archive.pack(folder, "linux")) as packed:
        assert packed.getmember("Plyground/program").mode == 0o755
        assert packed.getmember("Plyground/link").linkname == "program"


def test_windows_gets_a_zip_of_one_folder(folder):
    with zipfile.ZipFile(archive.pack(folder, "win32")) as packed:
        assert "Plyground/program" in packed.namelist()


def test_the_oldest_glibc_is_the_newest_that_a_program_asks_for(folder):
    assert archive.oldest_glibc(folder) == "2.28"


def test_a_bundled_package_brings_its_licence_and_no_other_does(tmp_path):
    import rich

    licences.gather([rich.__file__], tmp_path)
    assert "Permission is hereby granted" in (tmp_path / "rich.txt").read_text()
    names = {path.stem for path in tmp_path.iterdir()}
    assert names == {"rich", "Plyground", "Python", "fonts", "fallback-font", "icons", "libraries"}


def test_a_mac_archive_is_named_for_its_oldest_system_and_its_processor(folder, monkeypatch):
    (folder / "Contents").mkdir()
    (folder / "Contents/Info.plist").write_bytes(plistlib.dumps({"LSMinimumSystemVersion": "13.4"}))
    monkeypatch.setattr(archive.platform, "machine", lambda: "x86_64")
    assert archive.pack(folder, "darwin").name.endswith("-macos13.4-x86_64.tar.gz")
