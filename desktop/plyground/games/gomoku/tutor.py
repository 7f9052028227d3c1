"""Gomoku's tutor. It adds open threes and twos to Tic-tac-toe's reasons, and has puzzles."""

from itertools import product
from math import gcd

from plyground.errors import Note
from plyground.games.coaching import Attempt, Goal, Line, Reason, Theme, after
from plyground.games.gomoku.lesson import LESSON
from plyground.games.position import Position
from plyground.games.tictactoe.knowledge import winning_series
from plyground.games.tictactoe.tutor import TicTacToeTutor, forced_win, theme_of
from plyground.games.values import Cell, Side
from plyground.system.stop import StopFlag

FOUR_THREE = 5
"""The length of a series in which one move makes a four and an open three."""
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


class GomokuTutor(TicTacToeTutor):
    lesson = LESSON
    puzzle_boards = ()
    has_goals = True

    def why_bad(
        self, position: Position, played: Line, better: Line, stop: StopFlag
    ) -> Reason | None:
        if reason := super().why_bad(position, played, better, stop):
            return reason
        if not played.moves[1:]:
            return None
        move, reply, best = *played.moves[:2], better.moves[0]
        return _by_threes(position, move, reply, best) or _by_twos(position, move, best)

    def goals(self, position: Position, move: int) -> list[tuple[Goal, Theme]]:
        if not (line := forced_win(position)):
            return []
        return [(Goal(), Theme.FOUR_THREE if len(line) == FOUR_THREE else theme_of(position, line))]

    def attempt(
        self, board: Position, goal: Goal, is_attack: bool, nodes: int, stop: StopFlag
    ) -> Attempt:
        if (outcome := board.outcome()) is not None:
            return Attempt(outcome.winner is not None)
        line = winning_series(board, is_attack, nodes)
        failure = Note("the fours run out, or that is no four")
        return Attempt(None if line is None else bool(line), line or forced_win(board), failure)


def _by_threes(position: Position, move: int, reply: int, best: int) -> Reason | None:
    allowed, missed = open_threes(after(position, move), reply), open_threes(position, best)
    name = position.format_move
    if allowed[1:]:
        note = Note("it allows two open threes at once on {move}", move=name(reply))
        return Reason(Theme.FORK, note, (move, reply), frozenset().union(*allowed))
    if len(missed) > len(open_threes(position, move)):
        note = Note("it misses an attack with an open three on {move}", move=name(best))
        return Reason(Theme.THREATS, note, (best,), frozenset().union(*missed))
    if allowed:
        note = Note("it lets the opponent attack with an open three on {move}", move=name(reply))
        return Reason(Theme.DEFENCE, note, (move, reply), allowed[0])
    return None


def _by_twos(position: Position, move: int, best: int) -> Reason | None:
    side, name = position.to_move or Side.FIRST, position.format_move(best)
    played, better = after(position, move), after(position, best)
    left, still_left = (open_rows(board, side.other, 2) for board in (played, better))
    if len(left) > len(still_left):
        note = Note("it leaves the opponent an open two, which {move} would block", move=name)
        return Reason(Theme.DEFENCE, note, (best,), frozenset().union(*left - still_left))
    made, missed = (
        [two for two in open_rows(board, side, 2) if each in two]
        for board, each in ((played, move), (better, best))
    )
    if len(missed) > len(made):
        note = Note("it makes fewer open twos than {move} would", move=name)
        return Reason(Theme.THREATS, note, (best,), frozenset().union(*missed))
    return None


def open_threes(position: Position, move: int) -> list[frozenset[int]]:
    """The stones of each three that a move makes, and that can become a straight four."""
    threes = open_rows(after(position, move), position.to_move or Side.FIRST, 3)
    by_step = {gcd(*(cell - move for cell in three)): three for three in threes if move in three}
    return list(by_step.values())


def open_rows(board: Position, side: Side, count: int) -> set[frozenset[int]]:
    """The sets of that many stones in a line that `side` can fill up to a straight four."""
    cells, own, legal, size = board.cells(), Cell.of(side), {*board.moves_of(side)}, board.cols
    rows = set()
    for stone, (down, right) in product(range(len(cells)), DIRECTIONS):
        if cells[stone] != own:
            continue
        places = ((stone // size + down * n, stone % size + right * n) for n in range(-5, 6))
        line = [r * size + c if 0 <= r < size and 0 <= c < size else -1 for r, c in places]
        held = [cells[cell] if cell >= 0 else Cell.BLOCKED for cell in line]
        for first in range(2, 6):
            four = line[first : first + 4]
            stones = frozenset(cell for cell in four if cell >= 0 and cells[cell] == own)
            is_open = held[first - 1] == held[first + 4] == Cell.EMPTY
            is_exact = own not in (held[first - 2], held[first + 5])
            if is_open and is_exact and len(stones) == count and {*four} - stones <= legal:
                rows.add(stones)
    return rows
