"""The user's current session, which is autosaved and rated as it is played."""

from contextlib import suppress
from pathlib import Path

from plyground.errors import Note, RatingsError
from plyground.games import Position
from plyground.play.autosave import Autosaver
from plyground.play.clock import parse_clock
from plyground.play.session import Session
from plyground.play.study import recover_studies
from plyground.rating.profiles import FIRST_PROFILE, Profile, Profiles
from plyground.records.library.store import StoredGame
from plyground.records.tree import GameTree
from plyground.system.notices import notify
from plyground.system.tasks import BackgroundTasks


class SessionManager:
    """Makes and resumes sessions, and holds the current one: at first, the last unfinished game."""

    def __init__(self, folder: Path, tasks: BackgroundTasks) -> None:
        self.folder, self._tasks, self.profiles = folder, tasks, Profiles(folder)
        recover_studies(folder)
        try:
            self._open(self.profiles.current())
        except RatingsError as error:
            notify(Note("{cause}; the first profile is used", cause=error.note))
            self._open(FIRST_PROFILE)

    @property
    def profile(self) -> Profile:
        return self.autosaver.profile

    @property
    def profile_folder(self) -> Path:
        return self.profile.folder(self.folder)

    def switch_to(self, profile: int, now: float) -> None:
        """Leaves the current game for another person's last. Raises RatingsError."""
        chosen = self.profiles.choose(profile)
        self.close(now)
        self._open(chosen)

    def rename(self, name: str) -> None:
        self.autosaver.profile = self.profiles.name(self.profile.id, name)

    def _open(self, profile: Profile) -> None:
        self.autosaver = Autosaver(self.folder, profile)
        self.ratings = self.autosaver.ratings
        self.current = self.autosaver.last_unfinished(self._tasks)
        self._own: Session | None = None
        """The last session with a person, while one that is only watched is the current one."""

    def make_current(self, session: Session) -> None:
        if session.controller.humans:
            self._own = None
        elif self.current and self.current.controller.humans:
            self._own = self.current
        self.current = session

    @property
    def unfinished(self) -> Session | None:
        """The session to go on with. A person's own comes before one that was watched."""
        return next((each for each in (self._own, self.current) if each and not each.is_over), None)

    def new(
        self,
        start: Position | GameTree,
        a: str,
        b: str,
        games: int = 1,
        seed: int | None = None,
        clock: str = "",
    ) -> Session:
        return Session(
            start, a, b, self._tasks, games, seed, self.ratings, clock=parse_clock(clock)
        )

    def resume(self, stored: StoredGame) -> Session:
        """The session of an unfinished game of the library, which may be the current one."""
        return self._current_for(stored) or self.autosaver.resume(stored, self._tasks)

    def is_rated(self, stored: StoredGame) -> bool:
        """Whether an unfinished game of the library is still to be rated."""
        if session := self._current_for(stored):
            return session.is_rated
        with suppress(RatingsError):
            return self.ratings.is_open(stored.slot.id)
        return False

    def mark_helped(self, stored: StoredGame) -> None:
        """Makes an unfinished game of the library unrated, before a search of it is shown."""
        if session := self._current_for(stored):
            session.controller.was_helped = True
        with suppress(RatingsError):
            self.ratings.set_open(stored.slot.id, False)

    def follow_deletions(self) -> None:
        """Changes to the last unfinished game if the current one has left the library."""
        if self._own and self.autosaver.is_deleted(self._own.controller):
            self._own = None
        if self.current is None or self.autosaver.is_deleted(self.current.controller):
            self.current = self.autosaver.last_unfinished(self._tasks)

    def save(self, now: float) -> None:
        """Saves the current game if it has changed. A failure is left in `autosaver.error`."""
        self.autosaver.update(self.current.controller if self.current else None, now)

    def rate(self) -> bool:
        """Rates the current game, and says whether it has just been rated or become unrated."""
        if self.current is None or self.current.rated_game is None:
            return False
        slot = self.autosaver.slot_of(self.current.controller)
        return self.current.rated_game.update(slot.id if slot else None)

    def close(self, now: float) -> None:
        if self.current and (clock := self.current.controller.clock):
            clock.stop()
        self.save(now)
        self.autosaver.close()

    def _current_for(self, stored: StoredGame) -> Session | None:
        sessions = filter(None, (self.current, self._own))
        return next(
            (s for s in sessions if self.autosaver.slot_of(s.controller) == stored.slot), None
        )
