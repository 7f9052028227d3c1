"""Gomoku's tutor. Its reasons are Tic-tac-toe's, and its puzzles are wins by continuous fours."""

from plyground.errors import Note
from plyground.games.coaching import Attempt, Goal, Theme
from plyground.games.gomoku.lesson import LESSON
from plyground.games.position import Position
from plyground.games.tictactoe.knowledge import winning_series
from plyground.games.tictactoe.tutor import TicTacToeTutor, forced_win, theme_of
from plyground.system.stop import StopFlag

FOUR_THREE = 5
"""The length of a series in which one move makes a four and an open three."""


class GomokuTutor(TicTacToeTutor):
    lesson = LESSON
    puzzle_boards = ()
    has_goals = True

    def goals(self, position: Position, move: int) -> list[tuple[Goal, Theme]]:
        if not (line := forced_win(position)):
            return []
        return [(Goal(), Theme.FOUR_THREE if len(line) == FOUR_THREE else theme_of(position, line))]

    def attempt(
        self, after: Position, goal: Goal, is_attack: bool, nodes: int, stop: StopFlag
    ) -> Attempt:
        if (outcome := after.outcome()) is not None:
            return Attempt(outcome.winner is not None)
        line = winning_series(after, is_attack, nodes)
        failure = Note("the fours run out, or that is no four")
        return Attempt(None if line is None else bool(line), line or forced_win(after), failure)
