from concurrent.futures import ThreadPoolExecutor

import pytest

from plyground.learning.crew import Crew
from plyground.records.library import Library


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path) as opened:
        yield opened


@pytest.fixture
def crew():
    """Threads, which start at once. The commands' tests use real processes."""
    with ThreadPoolExecutor(2) as executor:
        yield Crew(executor, lambda: 2, lambda: None)
