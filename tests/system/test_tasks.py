import _thread
import signal
import threading
from concurrent.futures import CancelledError

import pytest

from plyground.system.tasks import BackgroundTasks, checkpoints_held, run_task

TIMEOUT = 30


@pytest.fixture
def tasks():
    tasks = BackgroundTasks()
    yield tasks
    tasks.close()


def drain(tasks):
    tasks.join(TIMEOUT)
    tasks.poll()
    assert not tasks.busy


def start_until_stopped(tasks, heard, then=lambda task: "best"):
    """Starts a job that reports once, waits for its stop flag, and ends with `then`."""
    started = threading.Event()

    def job(task):
        task.report("so far")
        started.set()
        while not task.stop.is_set():
            threading.Event().wait(0.001)
        return then(task)

    task = tasks.start(job, heard.append, heard.append, heard.append)
    assert started.wait(TIMEOUT)
    return task


def test_the_job_runs_on_another_thread_and_its_callback_on_this_one(tasks):
    threads = []

    def answered(thread):
        threads.extend([thread, threading.current_thread()])

    tasks.start(lambda _task: threading.current_thread(), answered, threads.append)
    drain(tasks)
    assert threads[0] is not threads[1] is threading.current_thread()
    assert not threads[0].is_alive()


def test_a_replaced_task_is_silent_and_ends_before_the_next_begins(tasks):
    heard, order, release = [], [], threading.Event()
    start_until_stopped(tasks, heard, lambda _task: (release.wait(TIMEOUT), order.append("old")))
    tasks.start(lambda _task: order.append("skipped"), heard.append, heard.append, replace=True)
    tasks.start(lambda _task: order.append("new") or 7, heard.append, heard.append, replace=True)
    tasks.join(0.01)
    release.set()
    drain(tasks)
    assert (order, heard) == (["old", "new"], [7])


def test_tasks_run_side_by_side_and_a_hurried_one_still_answers(tasks):
    heard = []
    start_until_stopped(tasks, heard)
    start_until_stopped(tasks, heard)
    tasks.hurry()
    drain(tasks)
    assert heard == ["so far", "so far", "best", "best"]


def test_a_task_stopped_at_a_checkpoint_delivers_the_cancellation(tasks, caplog):
    heard = []
    start_until_stopped(tasks, heard, lambda task: task.checkpoint()).stop.set()
    drain(tasks)
    assert isinstance(heard[-1], CancelledError)
    assert not caplog.records


def test_an_error_is_delivered_and_logged(tasks, caplog):
    answers, errors = [], []
    tasks.start(lambda _task: 1 / 0, answers.append, errors.append)
    drain(tasks)
    assert (answers, [type(error) for error in errors]) == ([], [ZeroDivisionError])
    assert "ZeroDivisionError" in caplog.text


def test_the_error_of_a_cancelled_task_is_neither_delivered_nor_logged(tasks, caplog):
    heard = []
    start_until_stopped(tasks, heard, lambda _task: 1 / 0).cancel()
    assert not tasks.busy
    drain(tasks)
    assert not heard
    assert not caplog.records


def test_a_task_waits_at_its_checkpoint_while_they_are_held(tasks):
    heard = []
    with checkpoints_held():
        tasks.start(lambda task: task.checkpoint(), heard.append, heard.append)
        tasks.join(0.02)
        assert not tasks.poll()
    drain(tasks)
    assert heard == [None]


def test_run_task_returns_the_answer_or_raises_the_error():
    heard = []
    assert run_task(lambda task: task.report(1) or 2, heard.append) == 2
    assert heard == [1]
    with pytest.raises(ZeroDivisionError):
        run_task(lambda _task: 1 / 0)


def test_ctrl_c_ends_run_task_and_stops_the_job(request):
    """`interrupt_main` wakes no waiting thread, just as Ctrl-C on Windows does not."""
    stopped = threading.Event()
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's `&` ignores it.
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))

    def job(task):
        task.report(None)
        while not task.stop.is_set():
            stopped.wait(0.001)
        stopped.set()

    with pytest.raises(KeyboardInterrupt):
        run_task(job, lambda _none: threading.Timer(0.01, _thread.interrupt_main).start())
    assert stopped.wait(TIMEOUT)
