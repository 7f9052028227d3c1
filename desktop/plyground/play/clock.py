"""Time controls, and the clock of a game at the table."""

import math
import re

from plyground.errors import SpecError, quote
from plyground.games import Side
from plyground.records.formats import sgf
from plyground.records.formats.sgf.node import Node
from plyground.records.tree import GameTree
from plyground.search.limits import Clock

UNITS = {"h": 3600, "m": 60, "s": 1}
MAX_SECONDS = 24 * 3600
_TIME = r"(\d{1,9}(?:\.\d{1,9})?[hms])"
_CONTROL = re.compile(rf"{_TIME}(?:\+{_TIME}|/([1-9]\d{{0,2}})x{_TIME})?", re.ASCII)


def parse_clock(text: str) -> Clock | None:
    """Reads `5m`, `5m+3s` or `10m/5x30s` as each side's time at the start. No text is no clock."""
    if not text:
        return None
    if not (found := _CONTROL.fullmatch(text.strip().lower())):
        raise SpecError(f"a clock is written as 5m, 5m+3s or 10m/5x30s, not as {quote(text)}")
    main, increment, period = (
        float(each[:-1]) * UNITS[each[-1]] if each else 0 for each in found.group(1, 2, 4)
    )
    if not (period if found[3] else main) or max(main, increment, period) > MAX_SECONDS:
        raise SpecError(f"the times of the clock {quote(text)} must be above 0, and at most 24h")
    if found[3]:
        return Clock(main or period, period, 1, int(not main), int(found[3]))
    return Clock(main, increment=increment)


def main_time(start: Clock) -> float:
    return 0 if start.stones else start.seconds


def format_clock(start: Clock | None) -> str:
    if start is None:
        return ""
    main = main_time(start)
    text = f"{main / 60:g}m" if main % 60 == 0 else f"{main:g}s"
    if start.periods:
        return f"{text}/{start.periods}x{start.period:g}s"
    return f"{text}+{start.increment:g}s" if start.increment else text


def note_clock(tree: GameTree, start: Clock) -> None:
    """Writes the time control into a game that is stored as SGF."""
    overtime = f"{start.increment:g} fischer" if start.increment else ""
    overtime = f"{start.periods}x{start.period:g} byo-yomi" if start.periods else overtime
    if tree.has_sgf_form:
        tree.root.properties |= sgf.node_of({"TM": f"{main_time(start):g}", "OT": overtime})


def running(clock: Clock, spent: float) -> Clock:
    """A clock as it reads during a move: with the seconds of the main time or of this period."""
    if spent < clock.seconds or not clock.periods:
        return Clock(max(clock.seconds - spent, 0), stones=clock.stones, periods=clock.periods)
    left = max(clock.until_flag - spent, 0)
    periods = math.ceil(left / clock.period)
    return Clock(left - max(periods - 1, 0) * clock.period, stones=1, periods=periods)


class GameClock:
    """Both sides' time in a game tree. Taking a move back gives its time back too."""

    def __init__(self, start: Clock, tree: GameTree) -> None:
        self.start, self._tree = start, tree
        self.spent = 0.0
        """The seconds of the turn at the end of the main line, so far."""
        self.banked = 0.0
        """Those of them that had been spent when the clock was last stopped."""
        self._moves: dict[Node, tuple[float, Clock]] = {}
        """For each move, its seconds and the mover's time after it."""
        self._ticked_at: float | None = None

    @property
    def is_running(self) -> bool:
        return self._ticked_at is not None

    @property
    def move_times(self) -> list[float | None]:
        """The seconds of each node of the main line that was played on this clock."""
        return [self._moves[n][0] if n in self._moves else None for n in self._tree.main_line]

    def before_turn(self, side: Side, cursor: int | None = None) -> Clock:
        earlier = self._tree.line[self._tree.cursor if cursor is None else cursor :: -1]
        own = (
            self._moves[node][1] for node in earlier if node.side is side and node in self._moves
        )
        return next(own, self.start)

    def reading(self, side: Side) -> Clock:
        is_due = self._tree.is_at_end and side is self._tree.position.to_move
        return running(self.before_turn(side), self.spent * is_due)

    def tick(self, now: float) -> None:
        self.spent += now - (now if self._ticked_at is None else self._ticked_at)
        self._ticked_at = now

    def stop(self) -> None:
        self.banked, self._ticked_at = self.spent, None

    def reset_turn(self) -> None:
        self.spent = 0
        self.stop()

    def press(self, seconds: float, cursor: int | None = None) -> None:
        """Charges the move at the cursor to its side."""
        cursor = self._tree.cursor if cursor is None else cursor
        if side := (node := self._tree.line[cursor]).side:
            left = self.before_turn(side, cursor - 1).after_move(seconds)
            self._moves[node], letter = (round(seconds, 3), left), sgf.LETTERS[side]
            if self._tree.has_sgf_form:
                node.set_text(f"{letter}L", f"{left.seconds:.1f}")
                node.set_text(f"O{letter}", str(left.periods) if left.stones else "")
        self.reset_turn()

    def restore(self, move_times: list[float | None], spent: float) -> None:
        for cursor, seconds in enumerate(move_times[: len(self._tree.line)]):
            if seconds is not None:
                self.press(seconds, cursor)
        self.spent = self.banked = spent
