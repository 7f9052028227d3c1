"""Runs one tournament at a time in the background, with its boards and standings."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from plyground.errors import PlygroundError
from plyground.games import Position, new_game
from plyground.gtp.startup import Startup, watching_startups
from plyground.play.matches.series import SEED_BITS
from plyground.play.matches.tournament import Tournament, tournament_for
from plyground.rating.standings import Row
from plyground.records.library.store import Library
from plyground.records.library.tournaments import StoredTournament, Tournaments
from plyground.system.pool import thread_pool
from plyground.system.tasks import BackgroundTasks, Checkpoint, JobRunner

KEPT_BOARDS = 6


class LiveTournament:
    """A tournament with its boards and standings, which other threads update as it is played."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.boards: dict[int, Position] = {}
        """The games under way and the last finished, by number."""
        self.startups: list[Startup] = []
        """The engines that are starting just now."""
        self._rows: tuple[int, list[Row]] = -1, []

    @property
    def rows(self) -> list[Row]:
        if self._rows[0] != (played := len(self.tournament.results)):
            self._rows = played, self.tournament.standings()
        return self._rows[1]

    def play(self, checkpoint: Checkpoint) -> None:
        def watch(number: int, position: Position) -> None:
            checkpoint()
            self.boards[number] = position.copy()

        results = self.tournament.results
        try:
            with watching_startups(self.startups), thread_pool(checkpoint=checkpoint) as pool:
                for _game in self.tournament.play(pool, watch):
                    for number in [n for n in list(self.boards) if n in results][:-KEPT_BOARDS]:
                        del self.boards[number]
        finally:
            self.boards = {n: board for n, board in self.boards.items() if n in results}


class TournamentRunner(JobRunner):
    def __init__(
        self, folder: Path, tasks: BackgroundTasks, on_error: Callable[[Exception], object]
    ) -> None:
        super().__init__(tasks, on_error)
        self._folder = folder
        self.current: LiveTournament | None = None
        self.earlier: list[StoredTournament] = []
        """All the tournaments of the library, the newest first."""
        self._open(_unfinished)

    def begin(
        self,
        game: str,
        players: Sequence[str],
        games: int,
        clock: str = "",
        against: Sequence[str] = (),
    ) -> None:
        seed = random.getrandbits(SEED_BITS)  # With none, an unfinished twin would be resumed.
        self._open(
            lambda library: tournament_for(library, game, players, games, seed, clock, against),
            game,
        )

    def resume(self) -> None:
        if self.current is not None:
            stored = self.current.tournament.stored
            self._open(lambda library: Tournament(library, stored), stored.settings.game)

    def show(self, stored: StoredTournament | None) -> None:
        self._open(lambda library: stored and Tournament(library, stored))

    def _open(self, find: Callable[[Library], Tournament | None], game: str | None = None) -> None:
        """Makes a tournament the current one, and plays it if its `game` is given."""

        def job(checkpoint: Checkpoint) -> None:
            with Library(self._folder) as library:
                try:
                    self.current = LiveTournament(found) if (found := find(library)) else None
                    if self.current and game:
                        self.current.play(checkpoint)
                finally:
                    self.earlier = _playable(library)

        self._start(job, game)


def _unfinished(library: Library) -> Tournament | None:
    """The newest tournament, unless it has ended."""
    newest = _playable(library)[:1]
    return next((Tournament(library, s) for s in newest if s.played < s.settings.size), None)


def _playable(library: Library) -> list[StoredTournament]:
    """The tournaments, without those of a user's game whose file has not been named."""
    found = []
    for stored in Tournaments(library).all():
        with suppress(PlygroundError):
            new_game(stored.settings.game)
            found.append(stored)
    return found
