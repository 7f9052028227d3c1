import json
import shlex
import shutil
from pathlib import Path

import pytest

from plyground.__main__ import main


@pytest.fixture
def output(capsys):
    """Runs a command line that must succeed, and gives what it printed."""

    def output(line):
        status = main(shlex.split(line))
        out, err = capsys.readouterr()
        assert status == 0, err
        return out

    return output


@pytest.fixture
def answer(output):
    """The same with `--json`."""
    return lambda line: json.loads(output(f"{line} --json"))


@pytest.fixture
def stored(plyground_home, monkeypatch):
    """A copy of what the release stored, as the user's folder and the working directory."""
    shutil.copytree(Path(__file__).parent / "e325655/stored", plyground_home, dirs_exist_ok=True)
    monkeypatch.chdir(plyground_home)
    return plyground_home
