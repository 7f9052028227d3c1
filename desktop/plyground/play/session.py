"""The games that two players play in a row at one table: one game, or a series."""

from contextlib import suppress

from plyground.errors import RatingsError
from plyground.games import Position, Side, level_set_of, new_game
from plyground.play.controller import GameController
from plyground.play.game_loop import Result
from plyground.play.lineup import Lineup
from plyground.play.matches.openings import after_opening
from plyground.play.matches.series import Series
from plyground.play.rated_game import RatedGame
from plyground.players import parse_player
from plyground.players.levels import ADAPTIVE, LEVEL, NUMBER, level_spec
from plyground.rating.store import RatingStore, current_ratings
from plyground.records.tree import GameTree
from plyground.search.limits import Clock
from plyground.spec import HUMAN
from plyground.system.tasks import BackgroundTasks

DELAYS_BETWEEN_GAMES = 3
"""A finished game stays on the board for this many moves' time before the next one starts."""


class Session:
    """A game or a series between `a` and `b`. `a` has the first side, and then they alternate.

    A tree given as `start` becomes the first game itself, which goes on from its cursor.
    """

    def __init__(
        self,
        start: Position | GameTree,
        a: str,
        b: str,
        tasks: BackgroundTasks,
        games: int = 1,
        seed: int | None = None,
        ratings: RatingStore | None = None,
        is_resumed: bool = False,
        clock: Clock | None = None,
    ) -> None:
        self.clock = clock
        self.start = (start.position if isinstance(start, GameTree) else start).copy()
        """The position at which a rematch begins."""
        self.a, self.b = str(parse_player(a)), str(parse_player(b))
        self.series = Series(self.start, games, seed)
        self._tasks, self._ratings = tasks, ratings or current_ratings()
        self.rated_game: RatedGame | None = None
        self.is_coached: bool | None = None
        """It is None until the session first comes to the table."""
        self._recorded: Result | None = None
        self._ended_at = 0.0
        self.controller = self._new_game(start if isinstance(start, GameTree) else None, is_resumed)
        has_moves = bool(self.controller.tree.root.children)
        is_fresh = not has_moves and self.start.key == new_game(self.start.parsed_spec).key
        if {self.a, self.b} == {HUMAN, ADAPTIVE.name} and is_fresh and not self.is_series:
            self.rated_game = RatedGame(self.controller, self._ratings)

    @property
    def is_series(self) -> bool:
        return self.series.games > 1

    @property
    def has_next_game(self) -> bool:
        return self.pairing.index + 1 < self.series.games

    @property
    def is_over(self) -> bool:
        return self.controller.result is not None and not self.has_next_game

    @property
    def is_rated(self) -> bool:
        """Whether the game is still to be rated."""
        return bool(self.rated_game and self.rated_game.is_open and not self.controller.was_helped)

    def level_of_person(self) -> int | None:
        """The person's level, by their rating, or else by the level that they have chosen."""
        with suppress(RatingsError):
            if (history := self._ratings.history(level_set_of(self.start))).is_known:
                return history.level
        levels = (spec for spec in self.controller.lineup.specs.values() if spec.name == LEVEL.name)
        return next((int(spec.values[NUMBER.key]) for spec in levels), None)

    def resume_as_rated(self) -> None:
        """Rates a game that was begun against `adaptive`, and is resumed against its level."""
        if {spec.name for spec in self.controller.lineup.specs.values()} == {HUMAN, LEVEL.name}:
            self.rated_game = RatedGame(self.controller, self._ratings)
            self.a, self.b = (each if each == HUMAN else ADAPTIVE.name for each in (self.a, self.b))

    def replace_player(self, side: Side, player: str) -> None:
        """Lets another player go on for `side`, in this game and in those that follow."""
        self.controller.lineup.replace(side, player)
        self.controller.reset_turn()
        self.a, self.b = (player, self.b) if side is self.pairing.a_side else (self.a, player)

    def rematch(self) -> "Session":
        """The same again. The sides are swapped, unless a person plays in a handicap game."""
        first, second = map(str, self.controller.lineup.specs.values())
        if self.is_series or ADAPTIVE.name in (self.a, self.b):
            first, second = self.a, self.b
        start = self.start if self.start.to_move is not None else new_game(self.start.parsed_spec)
        if start.game.is_even(start.parsed_spec) or HUMAN not in (first, second):
            first, second = second, first
        again = Session(
            start,
            first,
            second,
            self._tasks,
            self.series.games,
            None,
            self._ratings,
            clock=self.clock,
        )
        again.is_coached = self.is_coached
        return again

    def step(self) -> None:
        """Plays one move, or after a finished game starts the next, and pauses."""
        if self.controller.is_over and self.has_next_game:
            self.next_game()
            self.controller.paused = True
        else:
            self.controller.step()

    def update(self, now: float) -> bool:
        """Lets the game and the series go on. Says whether anything has changed."""
        controller = self.controller
        changed = controller.update(now)
        if self._recorded is not controller.result:
            self._record_result()
            self._ended_at = now
            return True
        is_due = now >= self._ended_at + DELAYS_BETWEEN_GAMES * controller.move_delay
        is_held = controller.paused or controller.humans
        if is_due and self.has_next_game and controller.is_over and not is_held:
            self.next_game()
            return True
        return changed

    def next_game(self) -> None:
        """Starts the game after a finished one, with the machines back in their places."""
        self._record_result()
        move_delay = self.controller.move_delay
        self.controller = self._new_game()
        self.controller.move_delay = move_delay

    def _record_result(self) -> None:
        """Updates the series' score, also after a result is undone."""
        if self._recorded is not None:
            self.series.retract()
        self._recorded = self.controller.result
        if self._recorded is not None:
            self.series.record(self.pairing, self._recorded.winner)

    def _new_game(self, tree: GameTree | None = None, is_resumed: bool = False) -> GameController:
        self.pairing = self.series.pairing(len(self.series.results))
        self._recorded = None
        tree = tree or GameTree.from_position(after_opening(self.start, self.pairing.opening))
        specs = {self.pairing.a_side: self.a, self.pairing.a_side.other: self.b}
        for side in (side for side, spec in specs.items() if spec == ADAPTIVE.name):
            specs[side] = level_spec(self._ratings.history(level_set_of(self.start)).level)
        lineup = Lineup(specs, self.pairing.seeds, is_resumed)
        return GameController(tree, lineup, self._tasks, self.clock)
