"""One person's practice: their progress, kept in memory too in case its file cannot be used."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from plyground.errors import PuzzleError
from plyground.rating.profiles import Profile
from plyground.records.library.store import Library
from plyground.system.tasks import BackgroundTasks, Task
from plyground.teaching.mistakes import Findings, collect
from plyground.teaching.progress import Progress, ProgressStore


class Practice:
    """Its thread calls `update` often."""

    def __init__(self, folder: Path, profile: Profile) -> None:
        self._folder, self._profile, self._tasks = folder, profile, BackgroundTasks()
        self._store, self.progress = ProgressStore(profile.folder(folder)), Progress()
        self.error: Exception | None = None
        """Why the progress, or the mistakes in the library, cannot be used."""
        try:
            self.progress = self._store.load()
        except PuzzleError as error:
            self.error = error

    @property
    def is_collecting(self) -> bool:
        return self._tasks.busy

    def update(self) -> bool:
        return self._tasks.poll()

    def change(self, change: Callable[[Progress], object]) -> None:
        try:
            with self._store.changing() as stored:
                change(stored)
            self.progress, self.error = stored, None
        except PuzzleError as error:
            self.error = error
            change(self.progress)

    def collect_mistakes(self) -> None:
        """Looks in the background for games that have been reviewed since the last time."""
        job = partial(self._collect, set(self.progress.reviewed))
        self._tasks.start(job, self._add, partial(setattr, self, "error"), replace=True)

    def stop(self) -> None:
        self._tasks.cancel()

    def _collect(self, known: set[str], task: Task) -> Findings:
        with Library(self._folder) as library:
            return collect(library, self._profile.id, known, task.stop)

    def _add(self, findings: Findings) -> None:
        def add(progress: Progress) -> None:
            for game_id, (summary, mistakes) in findings.items():
                progress.reviewed[game_id] = summary
                progress.mistakes |= mistakes

        if findings:
            self.change(add)
