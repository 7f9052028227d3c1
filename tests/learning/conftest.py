from concurrent.futures import ThreadPoolExecutor

import pytest

from plyground.records.library.store import Library
from plyground.system.pool import WorkerPool


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path) as opened:
        yield opened


@pytest.fixture
def pool():
    """Threads, which start at once. The commands' tests use real processes."""
    with ThreadPoolExecutor(2) as executor:
        yield WorkerPool(executor, lambda: 2, lambda: None)
