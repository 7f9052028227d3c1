"""One game in progress: whose turn it is, what the players may do, and how it ends."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from plyground.errors import ForfeitError
from plyground.games import Position, Side
from plyground.games.scoring import Count
from plyground.play.analysis.analyzer import analyst
from plyground.play.counting import Counting
from plyground.play.line import Line, Turn
from plyground.players import PLAYERS, Player, SearchResult, new_player, parse_player
from plyground.spec import HUMAN, Spec
from plyground.system.tasks import BackgroundTasks

# Seconds between moves that nobody clicked: long enough to see the one before land.
PACE = 0.35
# A person needs longer to take in that a turn was skipped.
PASS_PACE = 0.9
HINT_SECONDS = 0.7


@dataclass(frozen=True)
class Result:
    winner: Side | None
    margin: float | None = None
    resigned: bool = False
    count: Count | None = None
    forfeited: bool = False


@dataclass(frozen=True)
class Hint:
    move: int


@dataclass(frozen=True)
class Failure:
    error: Exception


News: TypeAlias = Turn | Result | Hint | Failure


class GameController:
    """Belongs to one thread, which calls `update` often and shows the `news`.

    The machine plays only at the end of the line. Behind it, after an undo or while looking
    through the moves, the game waits: for a redo, or for a move that replaces the rest.
    """

    def __init__(
        self,
        position: Position,
        seats: Mapping[Side, str],
        worker: BackgroundTasks,
        seeds: Mapping[Side, int],
    ) -> None:
        self.line = Line(position)
        self.seats = {side: parse_player(seats[side]) for side in Side}
        self._machines = {
            side: new_player(str(spec), seed=seeds[side])
            for side, spec in self.seats.items()
            if spec.name != HUMAN
        }
        self._benched: dict[Side, tuple[Spec, Player]] = {}
        """The machines whose seats a person has taken."""
        self._scorer = position.game.scorer
        self._worker = worker
        self.may_resign = True
        """Whether a machine gives up when its search tells it to."""
        self.pace = PACE
        self.paused = False
        self.was_helped = False
        """A person has taken a move back, or been shown what a machine would play."""
        self.news: list[News] = []
        self.result: Result | None = None
        """How the line ends, wherever the cursor is."""
        self._moved_at: float | None = None
        self._counting: Counting | None = None
        self._forget_thinking()
        self._check_end()

    # What there is to see

    @property
    def position(self) -> Position:
        return self.line.position

    @property
    def humans(self) -> list[Side]:
        return [side for side in Side if side not in self._machines]

    @property
    def is_over(self) -> bool:
        return self.result is not None and self.line.at_end

    @property
    def is_counting(self) -> bool:
        """Play has ended, but the count is not yet accepted."""
        return self.result is None and self.position.to_move is None

    @property
    def count(self) -> Count | None:
        """The proposed or the accepted one. While counting, None until the proposal is ready."""
        if self.result is not None:
            return self.result.count if self.is_over else None
        return self._counting.count if self._counting and self.is_counting else None

    @property
    def to_move(self) -> Side | None:
        return None if self.is_over else self.position.to_move

    @property
    def awaits_human(self) -> bool:
        return self.to_move in self.humans and not self.must_pass

    @property
    def must_pass(self) -> bool:
        position = self.position
        return position.why_illegal(position.pass_move) is None and len(position.legal_moves()) == 1

    @property
    def is_thinking(self) -> bool:
        return self._worker.busy and self.to_move in self._machines

    @property
    def is_hinting(self) -> bool:
        return self._worker.busy and self.to_move in self.humans

    def thought_of(self, side: Side) -> SearchResult | None:
        """The search that `side` is running, or else its last one."""
        if side is self.to_move and self.progress is not None:
            return self.progress
        thoughts = (turn.thought for turn in reversed(self.line.played) if turn.side is side)
        return next(filter(None, thoughts), None)

    @property
    def thought_ahead(self) -> SearchResult | None:
        """The search for a move in the position that is shown, under way or long done."""
        return self.progress if self.line.at_end else self.line.turns[self.line.cursor].thought

    @property
    def last_by_machine(self) -> int | None:
        """The index of the latest turn before the cursor that a machine chose."""
        turns = reversed(list(enumerate(self.line.played)))
        return next(
            (i for i, turn in turns if turn.side in self._machines and not turn.forced), None
        )

    # What a person can do

    def play(self, move: int) -> None:
        """A person's move. Raises IllegalMoveError, and then nothing has changed."""
        if self.awaits_human:
            self._commit(move)

    @property
    def can_resign(self) -> bool:
        return bool(self.humans) and self.to_move is not None and self.line.at_end

    def resign(self) -> None:
        """The person to move gives up; or the only person, on the machine's turn."""
        if self.can_resign and self.to_move is not None:
            self._resign(self.to_move if self.to_move in self.humans else self.humans[0])

    def ask_hint(self) -> None:
        if self.awaits_human:
            self.was_helped = True
            self._think(analyst(self.position, HINT_SECONDS), self._give_hint, report=False)

    @property
    def can_hurry(self) -> bool:
        if self.is_thinking and self.to_move is not None:
            return PLAYERS[self.seats[self.to_move].name].can_hurry
        return self.is_hinting

    def move_now(self) -> None:
        if self.can_hurry:
            self._worker.hurry()

    def toggle_dead(self, cell: int) -> None:
        if self.is_counting and self._counting is not None:
            self._counting.toggle(cell)

    def accept_count(self) -> None:
        if self.is_counting and (count := self.count) is not None:
            self._finish(Result(count.outcome.winner, count.outcome.margin, count=count))

    def resume_play(self) -> None:
        """Leaves the count, and goes back to before a person's pass."""
        passes = [self.line.cursor - back for back in (2, 1)]
        if self.is_counting and self.humans:
            self.line.seek(next(ply for ply in passes if self.line.turns[ply].side in self.humans))
            self.line.cut()
            self.play_on()

    def pause(self) -> None:
        self.paused = True
        if self.is_thinking:
            self._forget_thinking()

    def resume(self) -> None:
        """Lets the machines carry on from the end of the line."""
        self.seek(len(self.line.turns))
        self.paused = self.failed = False

    def step(self) -> None:
        """Pauses after one more move: the next on the line, or a new one."""
        self.paused = True
        if self.line.at_end:
            self._stepping = True
        else:
            self.seek(self.line.cursor + 1)

    def take_over(self) -> None:
        """Seats a person in place of the machine that is to move."""
        if self.to_move in self._machines:
            side = self.to_move
            self._benched[side] = self.seats[side], self._machines.pop(side)
            self.seats[side] = parse_player(HUMAN)
            self.paused, self.pace = False, PACE
            self.play_on()

    @property
    def is_taken_over(self) -> bool:
        return bool(self._benched)

    def hand_back(self) -> None:
        """Gives each seat that was taken over back to its machine."""
        while self._benched:
            side, (self.seats[side], self._machines[side]) = self._benched.popitem()
        self.play_on()

    @property
    def can_undo(self) -> bool:
        return self._human_ended_it() or any(map(self._is_choice, self.line.played))

    def undo(self) -> None:
        """Goes back to a person's last real choice: a move, to resign, or to accept a count."""
        self.was_helped |= self.can_undo
        if self._human_ended_it():
            self.result = None
            return
        choices = [i for i, turn in enumerate(self.line.played) if self._is_choice(turn)]
        if choices:
            self.seek(choices[-1])

    def redo(self) -> None:
        """Goes forward to a person's next real choice, or to the end of the line."""
        turns = self.line.turns
        ahead = range(self.line.cursor + 1, len(turns))
        self.seek(next((i for i in ahead if self._is_choice(turns[i])), len(turns)))

    def seek(self, cursor: int) -> None:
        if max(0, min(cursor, len(self.line.turns))) != self.line.cursor:
            self.line.seek(cursor)
            self._forget_thinking()

    def play_on(self) -> None:
        """Makes the cursor the end of the line, and carries on from there."""
        self.was_helped |= not self.line.at_end
        self.line.cut()
        self._counting = None
        self._forget_thinking()
        self._check_end()

    def leave(self) -> None:
        """Stops all thinking. The next `update` takes it up again."""
        self._forget_thinking()

    # What happens by itself

    def update(self, now: float) -> bool:
        """Lets the machines think and move. Says whether anything has changed."""
        changed = self._worker.poll()
        if self._moved_at is None:
            self._moved_at = now
        if self.is_counting:
            return self._go_on_counting() or changed
        side = self.to_move
        if side is None or not self.line.at_end or self.failed:
            return changed
        if self.paused and not self._stepping:
            return changed
        is_due = self._stepping or now >= self._moved_at + self._wait()
        if self.must_pass:
            if is_due:
                self._commit(self.position.pass_move)
            return changed or is_due
        if side not in self._machines or self._worker.busy:
            return changed
        if self._answer is None:
            self._think(self._machines[side], self._hold_answer, report=True)
        elif not is_due:
            return changed
        elif self.may_resign and self._answer.resign:
            self._resign(side)
        else:
            self._commit(self._answer.move, self._answer)
        return True

    def _go_on_counting(self) -> bool:
        if self._counting is None and self._scorer is not None:
            self._counting = Counting(self.position, self._scorer, self._worker, self._fail)
        if self.humans or self.count is None:
            return False
        self.accept_count()
        return True

    def _wait(self) -> float:
        last = self.line.last
        after_pass = last is not None and last.move == self.position.pass_move
        return PASS_PACE if self.humans and (after_pass or self.must_pass) else self.pace

    def _is_choice(self, turn: Turn) -> bool:
        return turn.side in self.humans and not turn.forced

    def _human_ended_it(self) -> bool:
        result = self.result
        if not self.is_over or result is None:
            return False
        if result.resigned:
            return result.winner is not None and result.winner.other in self.humans
        return result.count is not None and bool(self.humans)

    def _commit(self, move: int, thought: SearchResult | None = None) -> None:
        self.was_helped |= not self.line.at_end
        self.news.append(self.line.play(move, thought))
        self._counting = None
        self._forget_thinking()
        self._check_end()

    def _resign(self, side: Side) -> None:
        self.play_on()
        self._finish(Result(side.other, resigned=True))

    def _check_end(self) -> None:
        self.result = None
        needs_count = self._scorer is not None and self._scorer.is_due(self.position)
        if not needs_count and (outcome := self.position.outcome()) is not None:
            self._finish(Result(outcome.winner, outcome.margin))

    def _finish(self, result: Result) -> None:
        self.result = result
        self.news.append(result)

    def _forget_thinking(self) -> None:
        self._worker.cancel()
        self.progress: SearchResult | None = None
        self.hint: int | None = None
        self.failed = False
        """The machine to move raised an error. `play_on` asks it again."""
        self._answer: SearchResult | None = None
        if self._counting is not None and self._counting.count is None:
            self._counting = None
        self._stepping = False
        self._moved_at = None

    def _think(self, player: Player, then: Callable[[SearchResult], None], report: bool) -> None:
        position = self.position.copy()
        self._worker.start(
            lambda task: player.think(position, stop=task.stop, progress=task.report),
            on_done=then,
            on_error=self._fail,
            on_progress=self._note_progress if report else None,
            replace=True,
        )

    def _note_progress(self, progress: SearchResult) -> None:
        self.progress = progress

    def _hold_answer(self, answer: SearchResult) -> None:
        self._answer = self.progress = answer

    def _give_hint(self, advice: SearchResult) -> None:
        self.hint = advice.move
        self.news.append(Hint(advice.move))

    def _fail(self, error: Exception) -> None:
        if isinstance(error, ForfeitError) and (side := self.to_move) is not None:
            self._finish(Result(side.other, forfeited=True))
        self.failed = self.to_move in self._machines
        self.news.append(Failure(error))
