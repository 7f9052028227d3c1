"""Runs one tournament at a time in the background, with its boards and standings."""

import random
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from functools import partial
from pathlib import Path

from plyground.games import Position
from plyground.play.matches.series import SEED_BITS
from plyground.play.matches.tournament import Tournament, tournament_for
from plyground.rating.standings import Row, standings
from plyground.records.library.store import Library
from plyground.records.library.tournaments import StoredTournament, Tournaments
from plyground.system.pool import thread_pool
from plyground.system.tasks import BackgroundTasks, Checkpoint, Task

KEPT_BOARDS = 6


class LiveTournament:
    """A tournament with its boards and standings, which other threads update as it is played."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.boards: dict[int, Position] = {}
        """The games under way and the last finished, by number."""
        self._rows: tuple[int, list[Row]] = -1, []

    @property
    def rows(self) -> list[Row]:
        if self._rows[0] != (played := len(self.tournament.results)):
            players, table = self.tournament.settings.players, self.tournament.table()
            self._rows = played, standings(players, table)
        return self._rows[1]

    def watch(self, checkpoint: Checkpoint, number: int, position: Position) -> None:
        checkpoint()
        self.boards[number] = position.copy()

    def prune_boards(self, is_running: bool) -> None:
        finished = [number for number in list(self.boards) if number in self.tournament.results]
        for number in finished[:-KEPT_BOARDS] if is_running else self.boards.keys() - finished:
            del self.boards[number]


class TournamentRunner:
    def __init__(
        self, folder: Path, tasks: BackgroundTasks, on_error: Callable[[Exception], object]
    ) -> None:
        self._folder, self._tasks, self._on_error = folder, tasks, on_error
        self._cancel: Callable[[], None] = lambda: None
        self.current: LiveTournament | None = None
        self.earlier: list[StoredTournament] = []
        """All the tournaments of the library, the newest first."""
        self.is_running = self.is_busy = False
        self._start(self._open_unfinished)

    def begin(self, game: str, players: Sequence[str], games: int) -> None:
        seed = random.getrandbits(SEED_BITS)  # With none, an unfinished twin would be resumed.
        self._play(lambda library: tournament_for(library, game, players, games, seed))

    def resume(self) -> None:
        if self.current is not None:
            tournament = self.current.tournament
            stored = StoredTournament(tournament.id, tournament.settings, 0)
            self._play(lambda library: Tournament(library, stored))

    def show(self, stored: StoredTournament | None) -> None:
        def job(library: Library, checkpoint: Checkpoint) -> None:
            self.current = stored and LiveTournament(Tournament(library, stored))

        self._start(job)

    def stop(self) -> None:
        self.is_running = False
        self._cancel()

    def _open_unfinished(self, library: Library, checkpoint: Checkpoint) -> None:
        for stored in Tournaments(library).all()[:1]:
            if len((tournament := Tournament(library, stored)).results) < tournament.size:
                self.current = LiveTournament(tournament)

    def _play(self, find: Callable[[Library], Tournament]) -> None:
        def job(library: Library, checkpoint: Checkpoint) -> None:
            self.current = current = LiveTournament(tournament := find(library))
            with thread_pool(checkpoint=checkpoint) as pool:
                for _finished_game in tournament.play(pool, partial(current.watch, checkpoint)):
                    current.prune_boards(is_running=True)

        if not self.is_busy:
            self.is_running = True
            self._start(job)

    def _start(self, job: Callable[[Library, Checkpoint], None]) -> None:
        def run(task: Task) -> None:
            with Library(self._folder) as library:
                try:
                    job(library, task.checkpoint)
                finally:
                    self.earlier = Tournaments(library).all()

        if not self.is_busy:
            self.is_busy = True
            self._cancel = self._tasks.start(run, self._end, self._end).stop.set

    def _end(self, error: Exception | None) -> None:
        self.is_running = self.is_busy = False
        if self.current is not None:
            self.current.prune_boards(is_running=False)
        if error is not None and not isinstance(error, CancelledError):
            self._on_error(error)
