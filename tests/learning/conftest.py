import pytest

from plyground.records.library.store import Library
from plyground.system.pool import thread_pool


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path) as opened:
        yield opened


@pytest.fixture
def pool():
    """Threads, which start at once. The commands' tests use real processes."""
    with thread_pool(2) as threads:
        yield threads
