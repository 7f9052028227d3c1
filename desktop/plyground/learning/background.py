"""Runs the training loop of one game at a time in the background."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from pathlib import Path

from plyground.errors import PlygroundError
from plyground.learning.progress_file import ProgressFile
from plyground.learning.training_loop import TrainingLoop, loop_for
from plyground.records.library.batches import Batches
from plyground.records.library.store import Library
from plyground.system.pool import process_pool
from plyground.system.tasks import BackgroundTasks, Checkpoint


class BackgroundTrainer:
    def __init__(
        self, folder: Path, tasks: BackgroundTasks, on_error: Callable[[Exception], object]
    ) -> None:
        self._folder, self._tasks, self._on_error = folder, tasks, on_error
        self._loops: dict[str, TrainingLoop | PlygroundError] = {}
        self._cancel: Callable[[], None] = lambda: None
        self.running: str | None = None
        """The game that is being trained."""
        self.is_busy = False
        """Whether it is training, stopping or erasing."""

    def loop(self, game: str) -> TrainingLoop | PlygroundError:
        """A game's training loop, or the error that keeps its progress from being read."""
        if game not in self._loops:
            try:
                self._loops[game] = loop_for(game, self._progress_file(game), _batch_name(game))
            except PlygroundError as error:
                self._loops[game] = error
        return self._loops[game]

    def start(self, game: str) -> None:
        if not self.is_busy and isinstance(loop := self.loop(game), TrainingLoop):
            self.running = game
            self._begin(partial(self._run, loop))

    def stop(self) -> None:
        self.running = None
        self._cancel()

    def erase(self, game: str) -> None:
        def job(checkpoint: Checkpoint) -> None:
            with Library(self._folder) as library:
                if batch := Batches(library).find(_batch_name(game)):
                    Batches(library).delete(batch)
            self._progress_file(game).erase()
            self._loops.pop(game, None)

        if not self.is_busy:
            self._begin(job)

    def _run(self, loop: TrainingLoop, checkpoint: Checkpoint) -> None:
        with Library(self._folder) as library, process_pool(checkpoint=checkpoint) as pool:
            for _round in loop.rounds(library, pool):
                checkpoint()

    def _begin(self, job: Callable[[Checkpoint], None]) -> None:
        self.is_busy = True
        task = self._tasks.start(lambda task: job(task.checkpoint), self._end, self._end)
        self._cancel = task.stop.set

    def _end(self, error: Exception | None) -> None:
        self.running, self.is_busy = None, False
        if error is not None and not isinstance(error, CancelledError):
            self._on_error(error)

    def _progress_file(self, game: str) -> ProgressFile:
        return ProgressFile(self._folder / "training" / game)


def _batch_name(game: str) -> str:
    return f"training {game}"
