"""The games that two players play in a row at one table: one game, or a series."""

from functools import partial

from plyground.games import Position, Side, level_set_of, new_game
from plyground.play.controller import GameController, Result
from plyground.play.matches.openings import after_opening
from plyground.play.matches.series import Series
from plyground.play.rated_game import RatedGame
from plyground.players import parse_player
from plyground.players.adaptive import ADAPTIVE
from plyground.players.levels import LEVEL, level_spec
from plyground.rating.store import RatingStore
from plyground.spec import HUMAN
from plyground.system.paths import user_folder
from plyground.system.tasks import BackgroundTasks

# A finished game stays on the board for this many moves' time before the next one starts.
LINGER = 3


class Session:
    """Player `a` has the first side in the first game, and then the sides alternate."""

    def __init__(
        self,
        start: Position,
        a: str,
        b: str,
        worker: BackgroundTasks,
        games: int = 1,
        seed: int | None = None,
        ratings: RatingStore | None = None,
    ) -> None:
        self.start = start.copy()
        self.a, self.b = str(parse_player(a)), str(parse_player(b))
        self.series = Series(self.start, games, seed)
        self._worker, self._ratings = worker, ratings or RatingStore(user_folder())
        self.rated_game: RatedGame | None = None
        self._recorded: Result | None = None
        self._ended_at = 0.0
        self.controller = self._seat()
        is_fresh = not start.moves and start.key == new_game(start.spec).key
        if {self.a, self.b} == {HUMAN, ADAPTIVE.name} and is_fresh and not self.is_series:
            self.rated_game = RatedGame(self.controller, self._ratings)

    @property
    def is_series(self) -> bool:
        return self.series.games > 1

    @property
    def has_next_game(self) -> bool:
        return self.is_series and self.pairing.index + 1 < self.series.games

    @property
    def is_over(self) -> bool:
        return self.controller.result is not None and not self.has_next_game

    def begins_again_from(self, start: Position) -> None:
        """For a game that was taken up in the middle: a rematch is to start from the beginning."""
        self.start = start

    def resume_as_rated(self) -> None:
        """For a game that was begun against `adaptive`, and is taken up against its level."""
        if {seat.name for seat in self.controller.seats.values()} == {HUMAN, LEVEL.name}:
            self.rated_game = RatedGame(self.controller, self._ratings)
            self.a, self.b = (each if each == HUMAN else ADAPTIVE.name for each in (self.a, self.b))

    def rematch(self) -> "Session":
        """The same again with the sides swapped."""
        again = partial(Session, worker=self._worker, ratings=self._ratings)
        if self.is_series or ADAPTIVE.name in (self.a, self.b):
            return again(self.start, self.b, self.a, games=self.series.games)
        first, second = (str(self.controller.seats[side]) for side in Side)
        start = self.start if self.start.to_move is not None else new_game(self.start.spec)
        return again(start, second, first)

    def step(self) -> None:
        if self.controller.is_over and self.has_next_game:
            self.next_game()
            self.controller.paused = True
        else:
            self.controller.step()

    def update(self, now: float) -> bool:
        controller = self.controller
        changed = controller.update(now)
        if self._recorded is not controller.result:
            self._record()
            self._ended_at = now
            return True
        is_due = now >= self._ended_at + LINGER * controller.pace
        if (
            is_due
            and self.has_next_game
            and controller.is_over
            and not (controller.paused or controller.humans)
        ):
            self.next_game()
            return True
        return changed

    def next_game(self) -> None:
        """Follows a finished game. The machines have their seats again."""
        self._record()
        pace = self.controller.pace
        self.controller = self._seat()
        self.controller.pace = pace

    def _record(self) -> None:
        """Brings the score up to date. A person who has taken over may undo a result."""
        if self._recorded is not None:
            self.series.retract()
        self._recorded = self.controller.result
        if self._recorded is not None:
            self.series.record(self.pairing, self._recorded.winner)

    def _seat(self) -> GameController:
        self.pairing = self.series.pairing(len(self.series.results))
        self._recorded = None
        position = after_opening(self.start, self.pairing.opening)
        seats = {self.pairing.a_side: self.a, self.pairing.a_side.other: self.b}
        for side in (side for side, spec in seats.items() if spec == ADAPTIVE.name):
            seats[side] = level_spec(self._ratings.history(level_set_of(position)).level)
        return GameController(position, seats, self._worker, self.pairing.seeds)
