"""The choice between this machine's workers and a cluster, for the commands that offer both."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from plyground.cli.output import warn
from plyground.errors import PlygroundError
from plyground.system.pool import WorkerPool, cluster_pool


@contextmanager
def open_pool(
    local: Callable[[int | None], AbstractContextManager[WorkerPool]],
    workers: int | None,
    scheduler: str | None,
) -> Iterator[WorkerPool]:
    """Opens the cluster at `scheduler`, or with no scheduler the `local` kind of pool."""
    if scheduler is not None and workers is not None:
        raise PlygroundError("--workers is for this machine; a cluster has its own")
    with local(workers) if scheduler is None else cluster_pool(scheduler) as pool:
        if not pool.size():
            warn("the cluster has no workers yet; waiting for one")
        yield pool
