"""Keeps every test off the user's screen, speakers and files."""

import os
import tempfile
from pathlib import Path

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
# For whatever runs outside a single test: imports, and fixtures of a wider scope. Windows cannot
# delete a log or a library that is still open.
_shared_home = tempfile.TemporaryDirectory(prefix="plyground-", ignore_cleanup_errors=True)
os.environ["PLYGROUND_HOME"] = _shared_home.name


def pytest_unconfigure() -> None:
    _shared_home.cleanup()


@pytest.fixture(autouse=True)
def plyground_home(monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty user's folder for this test alone."""
    home = Path(tempfile.mkdtemp(dir=_shared_home.name))
    monkeypatch.setenv("PLYGROUND_HOME", str(home))
    return home
