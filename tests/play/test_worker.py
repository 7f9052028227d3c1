import threading
import time

import pytest

from plyground.play.worker import Worker


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.close()


def drain(worker):
    deadline = time.monotonic() + 30
    while worker.busy and time.monotonic() < deadline:
        worker.poll()
        time.sleep(0.001)


def until_stopped(started, answer):
    def job(stop, progress):
        progress(f"{answer} so far")
        started.set()
        while not stop.is_set():
            time.sleep(0.001)
        return answer

    return job


def test_the_job_runs_on_another_thread_and_its_answer_on_this_one(worker):
    threads = []

    def answered(thread):
        threads.extend([thread, threading.current_thread()])

    worker.submit(lambda *_: threading.current_thread(), answered, threads.append)
    drain(worker)
    assert threads[0] is not threads[1] is threading.current_thread()


def test_whatever_an_old_ticket_posts_is_dropped(worker):
    heard, started = [], threading.Event()
    worker.submit(until_stopped(started, "old"), heard.append, heard.append, heard.append)
    started.wait(30)
    worker.submit(lambda *_: "new", heard.append, heard.append)
    drain(worker)
    assert heard == ["new"]


def test_a_hurried_job_still_answers(worker):
    heard, started = [], threading.Event()
    worker.submit(until_stopped(started, "best"), heard.append, heard.append, heard.append)
    started.wait(30)
    worker.hurry()
    drain(worker)
    assert heard == ["best so far", "best"]


def test_an_error_is_delivered_and_the_thread_lives_on(worker):
    answers, errors = [], []
    for job in (lambda *_: 1 / 0, lambda *_: "well"):
        worker.submit(job, answers.append, errors.append)
        drain(worker)
    assert [type(error) for error in errors] == [ZeroDivisionError]
    assert answers == ["well"]
