"""Runs the training loop of one game, or one run of a network, in the background."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from plyground.errors import PlygroundError
from plyground.games import Position
from plyground.learning.alphazero.run import Run, erase_run, load_run, new_run
from plyground.learning.alphazero.settings import Settings
from plyground.learning.progress_file import ProgressFile
from plyground.learning.training_loop import TrainingLoop, loop_for
from plyground.records.library.store import Library
from plyground.system.pool import process_pool
from plyground.system.tasks import BackgroundTasks, Checkpoint, JobRunner

if TYPE_CHECKING:
    from plyground.learning.alphazero.loop import AlphaZeroLoop


class BackgroundTrainer(JobRunner):
    def __init__(
        self, folder: Path, tasks: BackgroundTasks, on_error: Callable[[Exception], object]
    ) -> None:
        super().__init__(tasks, on_error)
        self._folder = folder
        self._loops: dict[str, TrainingLoop | PlygroundError] = {}
        self.network_loop: AlphaZeroLoop | None = None
        """That of the run which was started last, once its job has made it."""

    @cached_property
    def runs(self) -> dict[Path, Run | PlygroundError]:
        """The networks' runs by folder, oldest first, or the errors that keep them unread."""
        found: dict[Path, Run | PlygroundError] = {}
        for folder in sorted(self._run_folders(), key=lambda each: int(each.name)):
            try:
                if run := load_run(folder):
                    found[folder] = run
            except PlygroundError as error:
                found[folder] = error
        return found

    def add_run(self, start: Position, settings: Settings, parent: str = "") -> Run:
        number = max((int(each.name) for each in (*self._run_folders(), *self.runs)), default=0) + 1
        run = new_run(self._folder / "training" / "networks" / str(number), start, settings, parent)
        self.runs[run.folder] = run
        return run

    def start_run(self, start: Position, run: Run) -> None:
        def job(checkpoint: Checkpoint) -> None:
            from plyground.learning.alphazero.loop import AlphaZeroLoop  # It needs NumPy.

            self.network_loop = loop = AlphaZeroLoop(start, run)
            with process_pool(checkpoint=checkpoint) as pool:
                for _snapshot in loop.rounds(pool):
                    checkpoint()

        self._start(job, str(run.folder))

    def erase_run(self, folder: Path) -> None:
        if not self.is_busy:
            del self.runs[folder]
            self._start(lambda _checkpoint: erase_run(folder))

    def _run_folders(self) -> list[Path]:
        folders = (self._folder / "training" / "networks").glob("*")
        return [each for each in folders if each.name.isascii() and each.name.isdecimal()]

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
