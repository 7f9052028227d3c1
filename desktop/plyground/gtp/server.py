"""The server's commands that are the same in every game: its name, the clock, and a move."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import perf_counter

from plyground.errors import NotationError
from plyground.games import Position, Side
from plyground.gtp.protocol import (
    Command,
    CommandError,
    read_colour,
    read_float,
    read_int,
    vertex_of,
)
from plyground.search import Limits, Player, Progress
from plyground.search.limits import Clock
from plyground.system.tasks import run_task
from plyground.version import VERSION

RESIGN = "resign"


class Engine(ABC):
    """Plyground as a GTP engine for one game. A command that fails changes nothing."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self.prepare: Callable[[Position], None] = lambda _position: None
        """Loads what the player needs on a new board, before its clock runs."""
        self._has_time_settings = False
        self._full_clock: Clock | None = None
        self._clocks: dict[Side, Clock] = {}
        self.commands: dict[str, Command] = {
            "protocol_version": lambda: "2",
            "name": lambda: "Plyground",
            "version": lambda: VERSION,
            "known_command": lambda name: "true" if name in self.commands else "false",
            "list_commands": lambda: "\n".join(self.commands),
            "quit": lambda: None,
            "kgs-time_settings": self.kgs_time_settings,
        }
        self.add_commands("boardsize", "clear_board", "komi", "play", "genmove", "reg_genmove")
        self.add_commands("undo", "time_settings", "time_left", "final_score", "showboard")

    def add_commands(self, *names: str) -> None:
        """Serves each command by the method of its name, which a game's engine may supply."""
        self.commands |= {name: getattr(self, name) for name in names}

    @abstractmethod
    def play(self, colour: str, vertex: str) -> None: ...

    @abstractmethod
    def position_for(self, side: Side) -> Position | None:
        """A copy of the position with `side` to move, or None if that side can do nothing."""

    def clear_board(self) -> None:
        """Resets the clocks. Each game also resets its board."""
        self._reset_clocks()

    def genmove(self, colour: str) -> str:
        position = self.position_for(read_colour(colour))
        return "pass" if position is None else self.move_in(position, colour)

    def move_in(self, position: Position, colour: str, progress: Progress | None = None) -> str:
        """Chooses a move on that side's clock, and plays it."""
        started, side = perf_counter(), read_colour(colour)
        answer = self._choose(position, side, progress)
        if side in self._clocks:
            self._clocks[side] = self._clocks[side].after_move(perf_counter() - started)
        if answer != RESIGN:
            self.play(colour, answer)
        return answer

    def reg_genmove(self, colour: str) -> str:
        position = self.position_for(side := read_colour(colour))
        return "pass" if position is None else self._choose(position, side)

    def time_settings(self, main: str, period: str, stones: str) -> None:
        self._set_clocks(Clock(read_float(main), read_float(period), read_int(stones)))

    def kgs_time_settings(self, system: str, *numbers: str) -> None:
        match system.lower(), *numbers:
            case ("none",):
                self._set_clocks(Clock(0))
            case "absolute", main:
                self._set_clocks(Clock(read_float(main)))
            case "canadian", main, period, stones:
                self.time_settings(main, period, stones)
            case "byoyomi", main, period, count:
                seconds, periods = read_float(period), read_int(count)
                seconds = seconds if periods else 0
                self._set_clocks(Clock(read_float(main), seconds, 1, periods=periods))
            case _:
                raise CommandError

    def time_left(self, colour: str, seconds: str, stones: str) -> None:
        """Sets a side's clock. In Japanese byo-yomi, `stones` is the number of periods left."""
        side, left, due = read_colour(colour), read_float(seconds), read_int(stones)
        full = self._full_clock
        if not self._has_time_settings:  # This period is all that is known of the later ones.
            self._clocks[side] = Clock(left, left if due else 0, due, due)
        elif full and full.periods and due:
            # Each move has a whole period, so 0 can only say that the main time is over.
            left = left if 0 < left < full.period else full.period
            self._clocks[side] = replace(full, seconds=left, stones=1, periods=due)
        elif full:
            self._clocks[side] = replace(full, seconds=left, stones=due)

    def _set_clocks(self, clock: Clock) -> None:
        if min(clock.seconds, clock.period) < 0:
            raise CommandError
        has_limit = clock.period_stones if clock.period else clock.seconds
        clock = clock if clock.period else Clock(clock.seconds)
        self._has_time_settings, self._full_clock = True, clock if has_limit else None
        self._reset_clocks()

    def _reset_clocks(self) -> None:
        full = self._full_clock
        self._clocks = dict.fromkeys(Side, full) if full else {}

    def _choose(self, position: Position, side: Side, progress: Progress | None = None) -> str:
        think = partial(self._player.think, position, limits=Limits(clock=self._clocks.get(side)))
        result = run_task(lambda t: think(stop=t.stop, progress=progress and t.report), progress)
        if progress is not None:
            progress(result)
        return RESIGN if result.resign else vertex_of(position, result.move)


def read_vertex(position: Position, word: str) -> int:
    """Reads a move. One that is well formed but off this board is illegal."""
    try:
        return position.parse_move(word)
    except NotationError:
        if re.fullmatch("[a-hj-z][1-9][0-9]?", word.lower()):
            raise CommandError("illegal move") from None
        raise CommandError from None
