import configparser
import re
import subprocess
import sys

import pytest

from plyground.games import GAMES
from plyground.system import desktop_entry
from plyground.ui import i18n, selftest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="the menu is Linux's")


def test_the_selftest_plays_every_game_and_leaves_the_users_folder_alone(run_json, plyground_home):
    report = run_json("selftest")
    assert report["failed"] == {}
    assert sum("against" in name for name in report["passed"]) == 3 * len(GAMES)
    assert not list(plyground_home.iterdir())


def test_the_selftest_names_a_missing_asset(run, monkeypatch, tmp_path):
    checks = selftest.checks
    quick = ("fonts", "translations", "networks")
    monkeypatch.setattr(selftest, "checks", lambda: (c for c in checks() if c[0] in quick))
    monkeypatch.setattr(i18n, "ASSETS", tmp_path)
    result = run("selftest")
    assert result.status == 1
    assert re.search(r"FAILED +translations.*ko\.mo", result.out)
    assert re.search(r"ok +networks", result.out)


@linux_only
def test_the_menu_entry_starts_the_program_from_any_path(run_json, monkeypatch, tmp_path):
    folder = tmp_path / '바둑 "100%" $HOME `id` \\'
    folder.mkdir()
    (folder / "Plyground").write_text("#!/bin/sh\necho started")
    (folder / "Plyground").chmod(0o755)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr(desktop_entry, "IS_FROZEN", True)
    monkeypatch.setattr(sys, "executable", str(folder / "plyground-cli"))
    entry = configparser.RawConfigParser()
    entry.read(run_json("menu-entry")["path"], "utf-8")
    # Past these two escapes, the specification's quoting is the shell's.
    command = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\").replace("%%", "%")
    assert subprocess.check_output(["sh", "-c", command]) == b"started\n"
    assert len(list(tmp_path.glob("data/**/plyground.*"))) == 2
    run_json("menu-entry --remove")
    assert not list(tmp_path.glob("data/**/plyground.*"))


@linux_only
def test_a_menu_that_cannot_be_written_is_named(run, monkeypatch, tmp_path):
    (tmp_path / "applications").write_text("in the way")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    result = run("menu-entry")
    assert (result.status, "applications" in result.err) == (2, True)
