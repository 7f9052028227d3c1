"""Anything to be solved on a board, and one person's attempt at it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple, Protocol

from plyground.errors import Note
from plyground.games import Position
from plyground.games.coaching import Theme, after, legal_part
from plyground.players import StopFlag
from plyground.system.tasks import BackgroundTasks


class Verdict(NamedTuple):
    """A judge's answer to a move."""

    is_right: bool
    is_solved: bool = False
    replies: tuple[int, ...] = ()
    """The most stubborn reply to a right move, or the line that refutes a wrong one."""
    notes: tuple[Note | str, ...] = ()
    """Why. A string is a problem's own comment."""


class Judge(Protocol):
    """It is asked in the background, with the moves that have been played since the start."""

    def judge(self, played: tuple[int, ...], move: int, stop: StopFlag) -> Verdict: ...

    def answer(self, played: tuple[int, ...], stop: StopFlag) -> int:
        """A right move."""


class Exercise(NamedTuple):
    id: str
    start: Position
    task: Note
    """It may have a place for the `{side}` to move."""
    judge: Judge
    marked: frozenset[int] = frozenset()
    """The pieces that the task speaks of."""
    rating: int | None = None
    theme: Theme | None = None
    comment: str = ""
    labels: tuple[tuple[int, str], ...] = ()
    view: tuple[range, range] | None = None
    """The rows and the columns to show, if not all."""


class State(Enum):
    TO_MOVE = auto()
    JUDGING = auto()
    WRONG = auto()
    SOLVED = auto()


class Attempt:
    """A person's tries at one exercise. Its thread calls `update` often."""

    def __init__(self, exercise: Exercise, on_result: Callable[[bool], object]) -> None:
        self.exercise, self._on_result, self._tasks = exercise, on_result, BackgroundTasks()
        self.state, self.played = State.TO_MOVE, tuple[int, ...]()
        self.latest: tuple[int, ...] = ()
        """The last move that was tried, and the replies to it. A right one is in `played` too."""
        self.notes: tuple[Note | str, ...] = ()
        self.is_clean: bool | None = None
        """Whether it was solved with no wrong move and no help, once that is settled."""
        self.shown_answer: int | None = None
        self.error: Exception | None = None

    @property
    def position(self) -> Position:
        return after(self.exercise.start, *self.played)

    @property
    def is_busy(self) -> bool:
        return self._tasks.busy

    def update(self) -> bool:
        return self._tasks.poll()

    def play(self, move: int) -> None:
        """Tries a move. Raises IllegalMoveError, which costs nothing."""
        if self.state is State.TO_MOVE:
            after(self.position, move)
            self.state, self.latest, self.shown_answer, self.notes = (
                State.JUDGING,
                (move,),
                None,
                (),
            )
            judge, played = self.exercise.judge, self.played
            self._tasks.start(
                lambda t: judge.judge(played, move, t.stop),
                self._conclude,
                self._fail,
                replace=True,
            )

    def retry(self) -> None:
        """Takes a wrong move back."""
        if self.state is State.WRONG:
            self.state, self.latest, self.notes = State.TO_MOVE, (), ()

    def show_answer(self) -> None:
        self.retry()
        if self.state is State.TO_MOVE:
            self._settle(False)
            judge, played = self.exercise.judge, self.played
            self._tasks.start(
                lambda t: judge.answer(played, t.stop), self._set_answer, self._fail, replace=True
            )

    def stop(self) -> None:
        self._tasks.cancel()
        if self.state is State.JUDGING:
            self.state, self.latest = State.TO_MOVE, ()

    def _conclude(self, verdict: Verdict) -> None:
        self.latest, self.notes = (
            legal_part(self.position, self.latest + verdict.replies),
            verdict.notes,
        )
        if not verdict.is_right:
            self.state = State.WRONG
            self._settle(False)
            return
        self.played += self.latest
        is_solved = verdict.is_solved or self.position.to_move is None
        self.state = State.SOLVED if is_solved else State.TO_MOVE
        if is_solved:
            self._settle(True)

    def _settle(self, is_clean: bool) -> None:
        if self.is_clean is None:
            self.is_clean = is_clean
            self._on_result(is_clean)

    def _set_answer(self, move: int) -> None:
        self.shown_answer = move

    def _fail(self, error: Exception) -> None:
        self.stop()
        self.error = error
