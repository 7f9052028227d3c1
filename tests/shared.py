"""Real records, which are kept beside the checkout and not in it."""

from pathlib import Path

import pytest

DATA = Path(__file__).parents[2] / "shared" / "data"


def shared_file(name: str) -> Path:
    """Skips the test where the file is absent."""
    if not (DATA / name).exists():
        pytest.skip(f"there is no shared/data/{name}")
    return DATA / name
