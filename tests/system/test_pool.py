import itertools
import threading
from concurrent.futures import CancelledError
from functools import partial

import pytest

from plyground.system.pool import thread_pool

TIMEOUT = 30


def test_results_come_in_the_order_of_the_jobs():
    second_ran = threading.Event()
    with thread_pool(2) as pool:
        jobs = [lambda: second_ran.wait(TIMEOUT), lambda: second_ran.set() or "second"]
        assert list(pool.run(jobs)) == [True, "second"]


def test_unordered_results_come_as_they_complete():
    release = threading.Event()
    with thread_pool(2) as pool:
        results = pool.run([lambda: release.wait(TIMEOUT), lambda: "quick"], ordered=False)
        assert next(results) == "quick"
        release.set()
        assert list(results) == [True]


def test_a_job_is_taken_only_when_there_is_room_for_it():
    numbers = itertools.count()
    with thread_pool(2) as pool:
        assert next(pool.run((partial(abs, number) for number in numbers), queued=3)) == 0
    assert next(numbers) == 6


def test_a_checkpoint_that_raises_ends_the_run_and_stops_the_jobs():
    def checkpoint():
        raise CancelledError

    with pytest.raises(CancelledError), thread_pool(1, checkpoint) as pool:
        list(pool.run([pool.stop.is_set]))
    assert pool.stop.is_set()
