"""Pools of workers that run many jobs: threads, processes, or a Dask cluster."""

import itertools
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import contextmanager, suppress
from contextvars import Context, copy_context
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from plyground.errors import Note, NotedError, PlygroundError
from plyground.system import signals
from plyground.system.notices import notify, with_notices
from plyground.system.process import kill_all
from plyground.system.stop import StopFlag
from plyground.system.tasks import WAKE_SECONDS, Checkpoint

T = TypeVar("T")

QUEUED_PER_WORKER = 3
CONNECT_SECONDS = 10
NICENESS = 10
"""The low priority of worker processes, so that a window gets a core whenever it wants one."""
MAX_WINDOWS_PROCESSES = 61

_init_errors: list[Exception] = []
"""In a worker process, why it is not ready. Its jobs raise that, so that the parent hears it."""


class PoolError(NotedError):
    """A worker process or a cluster has failed."""


@dataclass(frozen=True)
class WorkerPool:
    """An executor, and the loop that keeps it supplied with jobs."""

    executor: futures.Executor
    size: Callable[[], int]
    """How many jobs can run at once just now."""
    checkpoint: Checkpoint
    stop: StopFlag | None = None
    """A flag for the jobs, which is set when the pool closes. Only threads can share one."""

    def run(
        self,
        jobs: Iterable[Callable[[], T]],
        *,
        ordered: bool = True,
        queued: int = QUEUED_PER_WORKER,
    ) -> Iterator[T]:
        """Yields the jobs' results, in their order or else as they complete.

        A job is taken only when fewer than `queued` for each worker are pending. Unless the workers
        are threads, it must pickle.
        """
        run_job = with_notices if self.stop is None else _in_thread
        noting = (partial(run_job, job) for job in jobs)
        pending = list[futures.Future[tuple[T, list[Note]]]]()
        try:
            while True:
                room = queued * max(self.size(), 1) - len(pending)
                pending.extend(map(self.executor.submit, itertools.islice(noting, max(room, 0))))
                if not pending:
                    return
                self.checkpoint()
                awaited = pending[:1] if ordered else pending
                if not (done := {each for each in awaited if each.done()}):
                    done, _ = futures.wait(awaited, WAKE_SECONDS, futures.FIRST_COMPLETED)
                # Failures come last, so that no finished result is lost with them.
                for future in sorted(done, key=lambda each: each.exception() is not None):
                    pending.remove(future)
                    result, notes = future.result()
                    for note in notes:
                        notify(note)
                    yield result
        except futures.BrokenExecutor:
            raise PoolError("a worker process was ended from outside") from None
        finally:
            for future in pending:
                future.cancel()


def _in_thread(job: Callable[[], T]) -> tuple[T, list[Note]]:
    """Runs a job whose notices need no carrying back."""
    return job(), []


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def thread_pool(
    workers: int | None = None, checkpoint: Checkpoint = lambda: None
) -> Iterator[WorkerPool]:
    """A pool of threads, which is enough for searches, since they release the GIL."""
    size, stop = workers or cores(), StopFlag()
    executor = futures.ThreadPoolExecutor(size, initializer=_inherit, initargs=(copy_context(),))
    try:
        yield WorkerPool(executor, lambda: size, checkpoint, stop)
    finally:
        stop.set()
        executor.shutdown(cancel_futures=True)


def _inherit(context: Context) -> None:
    for variable, value in context.items():
        variable.set(value)


@contextmanager
def process_pool(
    workers: int | None = None, checkpoint: Checkpoint = lambda: None
) -> Iterator[WorkerPool]:
    """A pool of processes, which end at once when the block does, or when this process dies."""
    size = min(workers or cores(), MAX_WINDOWS_PROCESSES if os.name == "nt" else 1 << 16)
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    with signals.blocked():  # This starts the resource tracker, which SIGHUP would kill.
        executor = _ProcessExecutor(size, context, _init_worker, (lifeline,))
    try:
        yield WorkerPool(executor, lambda: size, checkpoint)
    finally:
        our_end.close()
        executor.shutdown(cancel_futures=True)
        lifeline.close()


class _ProcessExecutor(futures.ProcessPoolExecutor):
    """An executor whose processes start with signals blocked, until they are ready for them."""

    def submit(self, job: Callable[..., T], /, *args: Any, **keys: Any) -> futures.Future[T]:
        inside: Any = self
        is_first = inside._executor_manager_thread is None
        try:
            with signals.blocked():
                if is_first:  # Or else the manager starts it, and a failure there hangs every job.
                    inside._call_queue._start_thread()
                return super().submit(_run_job, partial(job, *args, **keys))
        except OSError as error:
            cause = error.strerror or error
            raise PoolError("a worker process cannot be started: {cause}", cause=cause) from None
        except RuntimeError:
            if is_first:  # There is no manager to end the first worker, or to wait for.
                inside._executor_manager_thread = None
                for process in inside._processes.values():
                    process.kill()
            raise


def _run_job(job: Callable[[], T]) -> T:
    if _init_errors:
        raise _init_errors[0]
    return job()


def _init_worker(lifeline: Any) -> None:
    def leave(*_signal: object) -> None:
        kill_all()
        os._exit(0)

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        leave()

    for each in signals.SIGNALS:
        is_ignored = each == signal.SIGINT or signal.getsignal(each) == signal.SIG_IGN
        signal.signal(each, signal.SIG_IGN if is_ignored else leave)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, signals.SIGNALS)
        os.nice(NICENESS)
    try:
        threading.Thread(target=watch, daemon=True).start()
    except RuntimeError as error:
        _init_errors.append(error)


@contextmanager
def cluster_pool(address: str) -> Iterator[WorkerPool]:
    """A pool on a Dask cluster, whose scheduler gives the jobs of a dead worker to another."""
    try:
        import distributed
    except ImportError:
        raise PoolError("a cluster needs Plyground's cluster extra, which installs Dask") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client: Any = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise _cluster_error(address, error) from None

    def size() -> int:
        return int(sum(client.nthreads().values()))

    try:
        yield WorkerPool(client.get_executor(pure=False), size, checkpoint=lambda: None)
    except PlygroundError:
        raise
    except Exception as error:
        if client.status == "running" and not isinstance(error, OSError | distributed.KilledWorker):
            raise
        raise _cluster_error(address, error) from None
    finally:
        with suppress(Exception):
            client.close(timeout=1)


def _cluster_error(address: str, error: Exception) -> PoolError:
    values = {"address": address, "cause": str(error) or type(error).__name__}
    return PoolError("the cluster at {address} cannot be used: {cause}", **values)
