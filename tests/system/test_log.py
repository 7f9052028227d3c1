"""The log, and what the program does when something unforeseen happens."""

import logging
import os
import subprocess
import sys
import threading

import pytest

from plyground.__main__ import main
from plyground.system import log, programs


def fail(*_arguments):
    raise RuntimeError("판이 깨짐")


@pytest.fixture
def alerts(monkeypatch):
    shown = []
    monkeypatch.setattr("plyground.ui.platform.alert.alert", shown.append)
    return shown


def test_an_unexpected_error_in_a_command_is_one_line_and_a_logged_stack(
    monkeypatch, capsys, alerts
):
    monkeypatch.setattr("plyground.cli.options.new_game", fail)
    assert main(["show", "go"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "판이 깨짐" in line
    assert str(log.log_path()) in line
    assert log.log_path().name == "plyground.log"
    assert "in fail" in log.log_path().read_text("utf-8")
    assert not alerts


def test_an_unexpected_error_in_a_commands_background_task_is_logged_once(monkeypatch):
    monkeypatch.setattr("plyground.search.perft", fail)
    assert main(["perft", "go", "--depth", "1"]) == 1
    assert log.log_path().read_text("utf-8").count("in fail") == 1


def test_a_window_that_cannot_start_says_where_the_log_is(monkeypatch, alerts):
    monkeypatch.setattr("plyground.ui.main.App", fail)
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main([]) == 1
    assert str(log.log_path()) in alerts[0]


def test_bad_input_to_a_windowed_program_gets_a_dialog(alerts):
    assert main(["play", "chess"], windowed=True) == 2
    assert "chess" in alerts[0]


def test_a_command_that_goes_well_leaves_no_file(plyground_home):
    assert main(["show", "go"]) == 0
    assert not list(plyground_home.iterdir())


def test_the_log_rotates_and_stays_bounded(monkeypatch):
    monkeypatch.setattr(log, "MAX_BYTES", 1000)
    with log.logging_to_file():
        for number in range(200):
            logging.getLogger("plyground.test").info("line %d \udcff", number)
    sizes = [path.stat().st_size for path in log.log_path().parent.iterdir()]
    assert (len(sizes), max(sizes) < 1200) == (3, True)
    assert "line 199" in log.log_path().read_text("utf-8")


def test_a_log_that_cannot_be_written_is_silent(plyground_home, capsys):
    (plyground_home / "logs").write_text("in the way")
    with log.logging_to_file(), log.crash_reporting() as has_crashed:
        logging.getLogger("plyground.test").error("lost")
    assert (has_crashed, capsys.readouterr().err) == (False, "")


def test_an_error_on_a_thread_is_logged():
    with log.logging_to_file():
        thread = threading.Thread(target=fail)
        thread.start()
        thread.join()
    assert "판이 깨짐" in log.log_path().read_text("utf-8")


@pytest.mark.skipif(os.name != "posix", reason="Windows would show its own dialog")
def test_a_crash_is_reported_by_the_next_start_and_only_by_that():
    code = (
        "import os, resource, plyground.system.log as log\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        "def doomed(): os.abort()\n"
        "with log.crash_reporting(): doomed()"
    )
    subprocess.run([sys.executable, "-c", code])
    for expected in (True, False):
        with log.logging_to_file(), log.crash_reporting() as has_crashed:
            assert has_crashed == expected
    assert "in doomed" in log.log_path().read_text("utf-8")


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such variable")
@pytest.mark.parametrize("original", ["/theirs", None])
def test_another_program_gets_the_users_libraries_and_not_the_bundles(monkeypatch, original):
    monkeypatch.setattr(programs, "IS_FROZEN", True)
    monkeypatch.setenv("LD_LIBRARY_PATH", "/bundle")
    if original:
        monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", original)
    with programs.start(["sh", "-c", "echo $LD_LIBRARY_PATH"], stdout=subprocess.PIPE) as child:
        assert child.stdout.read().decode().strip() == (original or "")
