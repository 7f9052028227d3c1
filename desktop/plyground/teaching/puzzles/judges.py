"""The judges of a proven puzzle, of a step of a lesson, and of a person's old mistake."""

from dataclasses import dataclass

from plyground.errors import Note, PuzzleError
from plyground.games import Position
from plyground.games.coaching import Attempt, Goal, Reason, Step, after
from plyground.games.knowledge import knowledge_of
from plyground.play.analysis import reasons
from plyground.play.analysis.analyzer import analyst_for
from plyground.play.analysis.commentary import cost
from plyground.play.analysis.evaluation import searched, solved
from plyground.play.analysis.grades import THRESHOLDS, Evaluation, Grade, grade_move
from plyground.players import StopFlag
from plyground.search import Limits, solve
from plyground.teaching.advice import Adviser
from plyground.teaching.puzzles.exercise import Exercise, Verdict
from plyground.teaching.puzzles.puzzle import Aim, Puzzle

MAX_MOVES = 4
"""The right moves after which a puzzle counts as solved, even if the end is still far."""
SOLVER_SECONDS, LINE_SECONDS = 10, 0.3
LOCAL_NODES = 600_000
TASKS = {
    Aim.WIN: Note("{side} to play and win"),
    Aim.DRAW: Note("{side} to play and hold the draw"),
    Aim.CAPTURE: Note("{side} to play and capture the marked stone's chain"),
    Aim.SAVE: Note("{side} to play and save the marked stone's chain"),
    Aim.FOURS: Note("{side} to play and win, with a four or a five at every move"),
}


def exercise_of(puzzle: Puzzle) -> Exercise:
    start = puzzle.position()
    answers, goal = [*map(start.parse_move, puzzle.answers)], puzzle.goal(start)
    judge: SolverJudge | GoalJudge = SolverJudge(start, answers, int(puzzle.aim is Aim.WIN))
    if goal is not None:
        judge = GoalJudge(start, answers, goal, puzzle.aim is not Aim.SAVE)
    marked = frozenset([goal.target] if goal and goal.target is not None else ())
    return Exercise(puzzle.id, start, TASKS[puzzle.aim], judge, marked, puzzle.rating, puzzle.theme)


@dataclass
class SolverJudge:
    """Any move is right that keeps the result: a score of `needed` at least."""

    start: Position
    answers: list[int]
    needed: int

    def judge(self, played: tuple[int, ...], move: int, stop: StopFlag) -> Verdict:
        position = after(self.start, *played)
        is_right = self._score(position, move, stop) >= self.needed
        found = self._evaluate(board := after(position, move), stop)
        if not is_right:
            graded = grade_move(0, position, move, self._evaluate(position, stop), found)
            is_drawn, reason = (
                self._score(position, move, stop) == 0,
                reasons.why_bad(graded, position, stop),
            )
            note = Note("that only draws") if is_drawn else Note("that loses")
            return _refutation(move, found.line, reason, note)
        replies: list[int] = []
        while board.to_move is not position.to_move and board.to_move:
            replies.append(self._evaluate(board, stop).line[0])
            board.play(replies[-1])
            if board.legal_moves() == [board.pass_move]:
                replies.append(board.pass_move)
                board.play(board.pass_move)
        own = sum(each != board.pass_move for each in played[::2]) + 1
        scores = (self._score(board, each, stop) for each in board.legal_moves())
        is_over = own >= MAX_MOVES or all(score >= self.needed for score in scores)
        return Verdict(True, is_over, tuple(replies))

    def answer(self, played: tuple[int, ...], stop: StopFlag) -> int:
        position = after(self.start, *played)
        likely = self._evaluate(position, stop).line[:1] if played else self.answers
        return max((*likely, *position.legal_moves()), key=lambda m: self._score(position, m, stop))

    def _score(self, position: Position, move: int, stop: StopFlag) -> int:
        solution = solve(position, Limits(time=SOLVER_SECONDS), moves=[move], stop=stop)
        if not solution.is_complete:
            raise PuzzleError("this puzzle is too large to be judged")
        return solution.low

    def _evaluate(self, position: Position, stop: StopFlag) -> Evaluation:
        """The best line. Where a game has no margin, it takes a search to find the longest."""
        has_margin = knowledge_of(position).max_score > 1
        found = solved(position, stop, SOLVER_SECONDS) if has_margin else None
        return found or searched(analyst_for(position), position, Limits(time=LINE_SECONDS), stop)


@dataclass
class GoalJudge:
    """Any move is right after which the local search still proves the goal."""

    start: Position
    answers: list[int]
    goal: Goal
    is_attack: bool

    def judge(self, played: tuple[int, ...], move: int, stop: StopFlag) -> Verdict:
        board = after(self.start, *played, move)
        succeeds, line, failure = self._attempt(board, stop)
        if not (succeeds if played else move in self.answers):
            note = Note("that cannot be read out to the end, and there is a sure way")
            if failure and succeeds is False:
                note = failure
            return Verdict(False, replies=line, notes=(note,))
        replies = tuple(reply for reply in line[:1] if reply != board.pass_move)
        if not replies or len(played) // 2 + 1 >= MAX_MOVES:
            return Verdict(True, True, line if self.is_attack and replies else ())
        if after(board, *replies).why_illegal(board.pass_move):
            return Verdict(True, False, replies)
        is_settled = self._attempt(after(board, *replies, board.pass_move), stop).succeeds
        return Verdict(True, bool(is_settled), () if is_settled else replies)

    def answer(self, played: tuple[int, ...], stop: StopFlag) -> int:
        position = after(self.start, *played)
        if not played:
            return self.answers[0]
        own_line = self._attempt(position, stop, is_own_turn=True).line
        moves = (*own_line[:1], *position.legal_moves())
        return next(
            (m for m in moves if self._attempt(after(position, m), stop).succeeds), moves[0]
        )

    def _attempt(self, board: Position, stop: StopFlag, is_own_turn: bool = False) -> Attempt:
        return board.game.tutor.attempt(
            board, self.goal, self.is_attack != is_own_turn, LOCAL_NODES, stop
        )


@dataclass
class StepJudge:
    start: Position
    step: Step

    def judge(self, played: tuple[int, ...], move: int, stop: StopFlag) -> Verdict:
        if self.step.answers and self.start.format_move(move) not in self.step.answers.split():
            return Verdict(False)
        replies = tuple(map(self.start.parse_move, self.step.replies.split()))
        return Verdict(True, True, replies, (self.step.moral,))

    def answer(self, played: tuple[int, ...], stop: StopFlag) -> int:
        legal = self.start.legal_moves()
        return next(map(self.start.parse_move, self.step.answers.split()), legal[len(legal) // 2])


@dataclass
class MistakeJudge:
    """The review's move is right, and so is any other that loses little, but not the old one."""

    start: Position
    better: int
    mistake: int

    def judge(self, played: tuple[int, ...], move: int, stop: StopFlag) -> Verdict:
        if move == self.better:
            return Verdict(True, True)
        graded = Adviser(self.start).grade(self.start, move, THRESHOLDS[Grade.INACCURACY], stop)
        if move != self.mistake and not graded.grade.is_poor:
            return Verdict(True, True)
        reason = reasons.why_bad(graded, self.start, stop)
        again = Note("that is what you played in the game") if move == self.mistake else None
        replies = reasons.played_line(graded, self.start).moves[1:]
        return _refutation(move, replies, reason, again, cost(graded, self.start))

    def answer(self, played: tuple[int, ...], stop: StopFlag) -> int:
        return self.better


def _refutation(
    move: int, replies: tuple[int, ...], reason: Reason | None, *notes: Note | None
) -> Verdict:
    """A wrong move's verdict. Where the reason has replies of its own, those are shown."""
    if reason and reason.line[:1] == (move,):
        replies = reason.line[1:] or replies
    return Verdict(False, False, replies, tuple(filter(None, (*notes, reason and reason.note))))
