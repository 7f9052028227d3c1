"""Where jobs run: in processes on this machine, or on a Dask cluster."""

import itertools
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from plyground.learning.errors import TrainingError

T = TypeVar("T")
Pause: TypeAlias = Callable[[], object]
"""Long work calls it several times a second. It may raise, to end the work."""

QUEUED_PER_WORKER = 3
WAKE_SECONDS = 0.1
CONNECT_SECONDS = 10
NICENESS = 10
"""So that a window gets a core whenever it wants one."""
MOST_ON_WINDOWS = 61


@dataclass(frozen=True)
class WorkerPool:
    executor: Executor
    size: Callable[[], int]
    """How many jobs can run at once just now."""
    pause: Pause

    def in_order(self, jobs: Iterable[Callable[[], T]]) -> Iterator[T]:
        """Their results. A job is taken only when there is room for it, and must pickle."""
        jobs, pending = iter(jobs), deque[Future[T]]()
        try:
            while True:
                room = QUEUED_PER_WORKER * max(self.size(), 1) - len(pending)
                pending.extend(map(self.executor.submit, itertools.islice(jobs, max(room, 0))))
                if not pending:
                    return
                self.pause()
                if wait([pending[0]], WAKE_SECONDS).done:
                    yield pending.popleft().result()
        except BrokenExecutor:
            raise TrainingError("a worker process was ended from outside") from None
        finally:
            for future in pending:
                future.cancel()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_pool(workers: int | None = None, pause: Pause = lambda: None) -> Iterator[WorkerPool]:
    """Its processes end at once when the block does, or when this process dies."""
    size = min(workers or cores(), MOST_ON_WINDOWS if os.name == "nt" else 1 << 16)
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    executor = _Pool(size, context, _begin_work, (lifeline,))
    try:
        yield WorkerPool(executor, lambda: size, pause)
    finally:
        our_end.close()
        executor.shutdown(cancel_futures=True)
        lifeline.close()


class _Pool(ProcessPoolExecutor):
    """Its processes inherit a block on Ctrl-C, which would else reach them as they start."""

    def submit(self, job: Callable[..., T], /, *arguments: Any, **keys: Any) -> Future[T]:
        if sys.platform == "win32":
            return super().submit(job, *arguments, **keys)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(job, *arguments, **keys)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin_work(lifeline: Any) -> None:
    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster_pool(address: str, pause: Pause = lambda: None) -> Iterator[WorkerPool]:
    """The scheduler gives the jobs of a worker that dies to another."""
    try:
        import distributed
    except ImportError:
        raise TrainingError(
            "a cluster needs Plyground's cluster extra, which installs Dask"
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client: Any = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise _lost(address, error) from None

    def size() -> int:
        return int(sum(client.nthreads().values()))

    try:
        yield WorkerPool(client.get_executor(pure=False), size, pause)
    except TrainingError:
        raise
    except Exception as error:
        if client.status == "running" and not isinstance(error, OSError | distributed.KilledWorker):
            raise
        raise _lost(address, error) from None
    finally:
        with suppress(Exception):
            client.close(timeout=1)


def _lost(address: str, error: Exception) -> TrainingError:
    cause = str(error) or type(error).__name__
    return TrainingError(
        "the cluster at {address} cannot be used: {cause}", address=address, cause=cause
    )
