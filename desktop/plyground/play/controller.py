"""One game in progress: whose turn it is, and what a person may do."""

import datetime
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from plyground.games import Position, Side
from plyground.games.scoring import Count
from plyground.gtp.startup import Startup, watching_startups
from plyground.play.analysis.analyzer import search_job
from plyground.play.clock import GameClock, note_clock
from plyground.play.game_loop import Result, Termination, final_result, loss, take_turn
from plyground.play.lineup import Lineup
from plyground.play.pondering import Ponderer
from plyground.play.scoring_phase import ScoringPhase
from plyground.players import PLAYERS, Player, SearchResult
from plyground.records.formats.sgf.node import Node
from plyground.records.record import GameInfo
from plyground.records.tree import GameTree
from plyground.search.limits import Clock
from plyground.system.tasks import BackgroundTasks, Task

MOVE_DELAY = 0.35
"""Seconds before a move that nobody clicked: long enough to see the one before land."""
PASS_DELAY = 0.9
"""The same around a pass, which a person needs longer to take in."""
HINT_SECONDS = 0.7
GRACE = 0.5
"""Seconds that the window waits past a machine's flag, since its own thread has the exact time."""


class Hint(NamedTuple):
    move: int


Event: TypeAlias = Node | Result | Hint | Exception
"""A move that was played, the end of the game, a hint that is ready, or a search that failed."""


class GameController:
    """Runs a game for one thread, which calls `update` often and shows the `events`.

    The game is the main line of `tree`, and machines play only at its end. Anywhere else it waits
    for a person to go forward, or to play on, which leaves the later moves as a variation.
    """

    def __init__(
        self, tree: GameTree, lineup: Lineup, tasks: BackgroundTasks, clock: Clock | None = None
    ) -> None:
        self.tree, self.lineup, self._tasks = tree, lineup, tasks
        self.clock = GameClock(clock, tree) if clock else None
        self.may_ponder, self._ponderer = False, Ponderer(tasks)
        self.may_resign = True
        """Whether a machine gives up when its search tells it to."""
        self.move_delay = MOVE_DELAY
        self.paused = False
        self.is_held = False
        """Nothing is played by itself, while a coach looks at the last move."""
        self.was_helped = False
        """A person has taken a move back, or been shown what a machine would play."""
        self.events: list[Event] = []
        self.result: Result | None = None
        """How the main line ends, wherever the cursor is."""
        self._scoring: ScoringPhase | None = None
        self._disputed: frozenset[int] = frozenset()
        """The cells of dead pieces that a person took to be alive, which a machine will capture."""
        self._turn_began: float | None = None
        self._date = tree.info.date or datetime.date.today().isoformat()
        self.play_on()

    # The state of the game

    @property
    def position(self) -> Position:
        return self.tree.position

    @property
    def humans(self) -> list[Side]:
        return self.lineup.humans

    @property
    def is_over(self) -> bool:
        return self.result is not None and self.tree.is_at_end

    @property
    def is_counting(self) -> bool:
        """Whether play has ended, with a count that is still to be accepted."""
        return self._scoring is not None and self.result is None and self.tree.is_at_end

    @property
    def count(self) -> Count | None:
        """The proposed or the accepted count of the position at the cursor."""
        return self._scoring.count if self._scoring and self.tree.is_at_end else None

    @property
    def unsettled(self) -> frozenset[int]:
        """The pieces whose fate is still open, while the count is to be accepted."""
        return (
            self._scoring.proposal.unsettled if self._scoring and self.is_counting else frozenset()
        )

    @property
    def to_move(self) -> Side | None:
        return None if self.is_over else self.position.to_move

    @property
    def must_pass(self) -> bool:
        return self.position.legal_moves() == [self.position.pass_move]

    @property
    def awaits_human(self) -> bool:
        return self.to_move in self.humans and not self.must_pass

    @property
    def is_thinking(self) -> bool:
        return self._tasks.busy and self.to_move in self.lineup.machines

    @property
    def is_hinting(self) -> bool:
        return self._tasks.busy and self.to_move in self.humans and not self._ponderer.is_busy

    @property
    def startup(self) -> Startup | None:
        """The engine that is to move, while it is starting."""
        return next(iter(self._startups[:1]), None)

    def snapshot(self) -> GameTree:
        """A copy of the tree, with the players, the date and the result written in."""
        tree, result = self.tree.copy(), self.result
        first, second = map(str, self.lineup.specs.values())
        tree.set_info(
            GameInfo(first, second, result=result.text if result else "", date=self._date)
        )
        if self.clock:
            note_clock(tree, self.clock.start)
        if result and result.count:
            tree.main_line[-1].mark_territory(result.count.territory, self.position.rows)
        return tree

    # Playing

    def play(self, move: int) -> None:
        """Plays a person's move. Raises IllegalMoveError, and then nothing has changed."""
        if self.awaits_human:
            self._play(move)

    def play_on(self) -> None:
        """Carries the game on from the cursor."""
        self.was_helped |= not self.tree.is_at_end
        if self.clock and (self.result or not self.tree.is_at_end):
            self.clock.reset_turn()
        self.tree.end_main_line_here()
        self.reset_turn()
        self.result = self._scoring = None
        if (scorer := self.position.game.scorer) and scorer.is_due(self.position):
            self._scoring = ScoringPhase(self.position, scorer)
        elif self.position.to_move is None:
            self._finish(final_result(self.position))

    @property
    def can_resign(self) -> bool:
        return bool(self.humans) and self.to_move is not None

    def resign(self) -> None:
        """Gives up for the person to move, or on the machine's turn for the only person."""
        if self.can_resign and (side := self.to_move):
            self.play_on()
            self._finish(loss(side if side in self.humans else side.other, Termination.RESIGNATION))

    def ask_hint(self) -> None:
        if self.awaits_human:
            self.was_helped = True
            job = search_job(self.position, HINT_SECONDS)
            self._tasks.start(job, self._give_hint, self._fail, replace=True)

    @property
    def can_hurry(self) -> bool:
        if self.is_thinking and (side := self.to_move):
            return PLAYERS[self.lineup.specs[side].name].can_hurry
        return self.is_hinting

    def move_now(self) -> None:
        if self.can_hurry:
            self._tasks.hurry()

    def cancel_start(self) -> None:
        """Ends the engine that is starting. The game then waits for `play_on`."""
        if self.startup:
            self.reset_turn()
            self.failed = self.is_start_cancelled = True

    # Counting

    def toggle_dead(self, cell: int) -> None:
        if self.is_counting and self._scoring:
            self._scoring.toggle(cell)

    def accept_count(self) -> None:
        if self.is_counting and self.count:
            self._finish(final_result(self.position, self.count))

    def resume_play(self) -> None:
        """Leaves the count, and goes back to before the first pass that was a person's.

        Where pieces are disputed it goes back before all the passes, so that a machine has a turn.
        """
        if self.is_counting and self.humans and self._scoring:
            moves = [node for node in self.tree.line if node.side]
            pass_move = self.position.pass_move
            passes = list(takewhile(lambda node: node.move == pass_move, reversed(moves)))[::-1]
            self._disputed = disputed = self._scoring.disputed
            own = next(node for node in passes if disputed or node.side in self.humans)
            self.tree.seek(self.tree.line.index(own) - 1)
            self.tree.end_main_line_here()
            self.play_on()

    # Watching

    def pause(self) -> None:
        self.paused = True
        if self.is_thinking:
            self.reset_turn()

    def resume(self) -> None:
        """Lets the machines carry on from the end of the game."""
        self.return_to_main_line()
        self.seek(len(self.tree.line))
        self.paused = self.failed = self.is_start_cancelled = False

    def step(self) -> None:
        """Pauses after one more move: the next on the line, or a new one."""
        self.paused, self._is_stepping = True, self.tree.is_at_end
        self.seek(self.tree.cursor + 1)

    def take_over(self) -> None:
        """Puts a person in the place of the machine that is to move."""
        if (side := self.to_move) and side in self.lineup.machines:
            self.lineup.take_over(side)
            self.paused, self.move_delay = False, MOVE_DELAY
            self.play_on()

    def hand_back(self) -> None:
        self.lineup.hand_back()
        self.play_on()

    # Moving the cursor

    def seek(self, cursor: int) -> None:
        before = self.tree.node
        self.tree.seek(cursor)
        if self.tree.node is not before:
            self.reset_turn()

    def follow(self, child: Node) -> None:
        """Shows a variation. The game stays as it is until someone plays there."""
        self.tree.follow(child)
        self.reset_turn()

    def return_to_main_line(self) -> None:
        self.seek(self.tree.main_line_cursor)
        self.tree.return_to_main_line()

    @property
    def can_undo(self) -> bool:
        return self._was_ended_by_human() or self._last_choice() is not None

    def undo(self) -> None:
        """Goes back to a person's last real choice: a move, to resign, or to accept a count."""
        self.was_helped |= self.can_undo
        if self._was_ended_by_human():
            self.result = None
        elif choice := self._last_choice():
            self.seek(choice - 1)

    def redo(self) -> None:
        """Goes forward to a person's next real choice, or to the end of the line."""
        last = len(self.tree.line) - 1
        choices = filter(self._is_choice, range(self.tree.cursor + 2, last + 1))
        self.seek(next(choices, last + 1) - 1)

    def _is_choice(self, index: int) -> bool:
        node = self.tree.line[index]
        return node.side in self.humans and not node.is_forced

    def _last_choice(self) -> int | None:
        return next(filter(self._is_choice, range(self.tree.cursor, 0, -1)), None)

    def _was_ended_by_human(self) -> bool:
        if not (self.is_over and self.result and self.humans):
            return False
        if self.result.termination is Termination.RESIGNATION:
            return self.humans != [self.result.winner]
        return self.result.count is not None

    # What happens by itself

    def update(self, now: float) -> bool:
        """Lets the machines think and move. Says whether anything has changed."""
        changed = self._tasks.poll()
        if self._turn_began is None:
            self._turn_began = now
        if self.is_counting:
            return self._update_count() or changed
        is_held = self.failed or self.is_held or (self.paused and not self._is_stepping)
        if (side := self.to_move) is None or is_held or not self.tree.is_at_end:
            self._stop_clock()
            return changed
        if self._run_clock(side, now):
            self._finish(loss(side, Termination.TIME))
            return True
        is_due = self._is_stepping or now >= self._turn_began + self._delay()
        return self._update_turn(side, is_due) or changed

    def reset_turn(self) -> None:
        """Stops any search and forgets what it found. The next `update` starts the turn anew."""
        self._tasks.cancel()
        self._stop_clock()
        self.progress: SearchResult | None = None
        """The latest report of the machine that is to move."""
        self.hint: int | None = None
        self.failed = False
        """The machine to move raised an error, or its start was cancelled. `play_on` retries."""
        self.is_start_cancelled = False
        self._startups: list[Startup] = []
        self._answer: SearchResult | Result | None = None
        self._is_stepping = False
        self._turn_began = None

    def _update_turn(self, side: Side, is_due: bool) -> bool:
        machine = self.lineup.machines.get(side)
        if self.may_ponder and not machine and not self._tasks.busy:
            self._ponder(side.other)
        if machine and self._answer is None and not self._tasks.busy:
            self._start_turn(machine, side)
        elif is_due and isinstance(self._answer, Result):
            self._finish(self._answer)
        elif is_due and isinstance(self._answer, SearchResult):
            self._play(self._answer.move, self._answer)
        elif is_due and not machine and self.must_pass:
            self._play(self.position.pass_move)
        else:
            return False
        return True

    def _clock_of(self, side: Side) -> Clock | None:
        return self.clock.before_turn(side) if self.clock else None

    def _stop_clock(self) -> None:
        if self.clock:
            self.clock.stop()

    def _run_clock(self, side: Side, now: float) -> bool:
        """Runs the clock while a side chooses its move, and says whether its flag has fallen."""
        if self.clock is None or not (self.awaits_human or (self.is_thinking and not self.startup)):
            self._stop_clock()
            return False
        self.clock.tick(now)
        grace = GRACE * (side not in self.humans)
        return self.clock.spent >= self.clock.before_turn(side).until_flag + grace

    def _ponder(self, side: Side) -> None:
        if machine := self.lineup.machines.get(side):
            self._ponderer.start(machine, self.tree.node, self.position, self._clock_of(side))

    def _update_count(self) -> bool:
        if self._scoring and self.count is None and not self._tasks.busy:
            self._scoring.propose(self._tasks, self._fail)
        if not self.humans:
            self.accept_count()
        return self.result is not None

    def _delay(self) -> float:
        after_pass = self.tree.node.move == self.position.pass_move
        return PASS_DELAY if self.humans and (after_pass or self.must_pass) else self.move_delay

    def _play(self, move: int, analysis: SearchResult | None = None) -> None:
        was_at_end = self.tree.is_at_end
        self.events.append(self.tree.play(move, analysis))
        self.was_helped |= not was_at_end
        if self.clock:
            self.clock.press(self.clock.spent * was_at_end)
        self.tree.end_main_line_here()
        self.play_on()

    def _finish(self, result: Result) -> None:
        self.reset_turn()
        self.result = result
        self.events.append(result)

    def _start_turn(self, machine: Player, side: Side) -> None:
        if self.clock:
            self.clock.reset_turn()
        if ready := self._ponderer.answer(self.position):
            self._answer = self.progress = ready
            return
        clock = self._clock_of(side)
        position, may_resign, startups = self.position.copy(), self.may_resign, self._startups
        if self._disputed and (scorer := position.game.scorer):
            position = scorer.disputed(position, self._disputed)

        def job(task: Task) -> SearchResult | Result:
            with watching_startups(startups):
                return take_turn(machine, position, task.stop, task.report, may_resign, clock)

        self._tasks.start(job, self._set_answer, self._fail, self._set_progress, replace=True)

    def _set_progress(self, progress: SearchResult) -> None:
        self.progress = progress

    def _set_answer(self, answer: SearchResult | Result) -> None:
        self._answer = answer
        if isinstance(answer, SearchResult):
            self.progress = answer
            if self.clock:
                self.clock.spent = answer.seconds

    def _give_hint(self, best: SearchResult) -> None:
        self.hint = best.move
        self.events.append(Hint(best.move))

    def _fail(self, error: Exception) -> None:
        self.failed = self.to_move in self.lineup.machines
        self.events.append(error)
