"""Runs the training loop of one game at a time in the background."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from plyground.errors import PlygroundError
from plyground.learning.progress_file import ProgressFile
from plyground.learning.training_loop import TrainingLoop, loop_for
from plyground.records.library.store import Library
from plyground.system.pool import process_pool
from plyground.system.tasks import BackgroundTasks, Checkpoint, JobRunner


class BackgroundTrainer(JobRunner):
    def __init__(
        self, folder: Path, tasks: BackgroundTasks, on_error: Callable[[Exception], object]
    ) -> None:
        super().__init__(tasks, on_error)
        self._folder = folder
        self._loops: dict[str, TrainingLoop | PlygroundError] = {}

    def loop(self, game: str) -> TrainingLoop | PlygroundError:
        """A game's training loop, or the error that keeps its progress from being read."""
        if game not in self._loops:
            try:
                self._loops[game] = loop_for(game, self._progress_file(game), _batch_name(game))
            except PlygroundError as error:
                self._loops[game] = error
        return self._loops[game]

    def start(self, game: str) -> None:
        if isinstance(loop := self.loop(game), TrainingLoop):
            self._start(partial(self._run, loop), game)

    def erase(self, game: str) -> None:
        def job(checkpoint: Checkpoint) -> None:
            with Library(self._folder) as library:
                if batch := library.batches.find(_batch_name(game)):
                    library.batches.delete(batch)
            self._progress_file(game).erase()
            self._loops.pop(game, None)

        self._start(job)

    def _run(self, loop: TrainingLoop, checkpoint: Checkpoint) -> None:
        with Library(self._folder) as library, process_pool(checkpoint=checkpoint) as pool:
            for _round in loop.rounds(library, pool):
                checkpoint()

    def _progress_file(self, game: str) -> ProgressFile:
        return ProgressFile(self._folder / "training" / game)


def _batch_name(game: str) -> str:
    return f"training {game}"
