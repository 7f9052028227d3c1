"""The sets of exercises that a person works through, each of which knows what comes next."""

import datetime
import random
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from plyground.errors import Note, PuzzleError, RecordError
from plyground.games import GAMES, new_game
from plyground.rating.glicko import Rating, updated_rating
from plyground.records.reading import read_one
from plyground.records.scanner import Scanner
from plyground.records.tree import GameTree
from plyground.system.notices import notify
from plyground.system.tasks import Checkpoint
from plyground.teaching.progress import FILE_NAME, Progress
from plyground.teaching.puzzles import problems, puzzle
from plyground.teaching.puzzles.exercise import Exercise
from plyground.teaching.puzzles.judges import MistakeJudge, StepJudge, exercise_of
from plyground.teaching.puzzles.puzzle import Puzzle

FIRST_RATING, FIRST_DEVIATION, MIN_DEVIATION, PUZZLE_DEVIATION = 700, 280, 80, 150
MIN_RATING = 100
NEAREST = 6
"""The next puzzle is one of this many that are nearest to the person's rating."""
MAX_PROBLEMS = 20_000


class ExerciseSet(ABC):
    @abstractmethod
    def next(self, progress: Progress, last: Exercise | None) -> Exercise | None:
        """The exercise after `last`, or None if the set is done."""

    def record(self, progress: Progress, exercise: Exercise, is_solved: bool) -> None:
        progress.note_result(exercise.id, is_solved)


@dataclass
class RatedPuzzles(ExerciseSet):
    """The shipped puzzles of a game, by the person's puzzle rating. None comes twice too soon."""

    game: str
    first_rating: float = FIRST_RATING
    rng: random.Random = field(default_factory=random.Random)

    def rating(self, progress: Progress) -> Rating:
        return progress.ratings.get(self.game, Rating(self.first_rating, FIRST_DEVIATION))

    def next(self, progress: Progress, last: Exercise | None) -> Exercise | None:
        puzzles = [each for each in puzzle.shipped(self.game) if not last or each.id != last.id]
        recent = [id_ for id_ in progress.results if id_.startswith(f"{self.game}-")]
        fresh = [each for each in puzzles if each.id not in progress.results]
        fresh = fresh or [each for each in puzzles if each.id not in recent[len(recent) // 2 :]]
        fresh.sort(key=lambda each: abs(each.rating - self.rating(progress).value))
        return exercise_of(self.rng.choice(fresh[:NEAREST])) if fresh else None

    def record(self, progress: Progress, exercise: Exercise, is_solved: bool) -> None:
        opponent = Rating(exercise.rating or FIRST_RATING, PUZZLE_DEVIATION)
        value, deviation, volatility = updated_rating(
            self.rating(progress), [(opponent, is_solved)]
        )
        progress.ratings[self.game] = Rating(
            max(value, MIN_RATING), max(deviation, MIN_DEVIATION), volatility
        )
        super().record(progress, exercise, is_solved)


@dataclass
class OldMistakes(ExerciseSet):
    game: str

    def next(self, progress: Progress, last: Exercise | None) -> Exercise | None:
        due = progress.due(self.game, datetime.date.today())
        first = due.index(last.id) + 1 if last and last.id in due else 0
        for id_ in due[first:] + due[:first]:
            mistake = progress.mistakes[id_]
            with suppress(RecordError):
                start = GameTree.from_record(
                    read_one(mistake.record.encode(errors="replace"))
                ).position
                if not start.why_illegal(mistake.better):
                    task = Note("you blundered here as {side}; find a better move")
                    return Exercise(
                        id_, start, task, MistakeJudge(start, mistake.better, mistake.played)
                    )
            notify(Note("a mistake in {file} is damaged, and is left out", file=FILE_NAME))
        return None

    def record(self, progress: Progress, exercise: Exercise, is_solved: bool) -> None:
        if mistake := progress.mistakes.get(exercise.id):
            progress.mistakes[exercise.id] = mistake.after_try(is_solved, datetime.date.today())


@dataclass
class Collection(ExerciseSet):
    """Exercises in a fixed order. It begins at the first that is not solved."""

    exercises: Sequence[Exercise]
    faults: Sequence[tuple[str, Note]] = ()
    """The files that could not be used, and why."""

    def solved(self, progress: Progress) -> int:
        return sum(progress.results.get(each.id, False) for each in self.exercises)

    def number_of(self, exercise: Exercise) -> int:
        return next(n for n, each in enumerate(self.exercises, start=1) if each is exercise)

    def next(self, progress: Progress, last: Exercise | None) -> Exercise | None:
        if last is not None:
            return next(iter(self.exercises[self.number_of(last) :]), None)
        unsolved = (each for each in self.exercises if not progress.results.get(each.id))
        return next(unsolved, self.exercises[0] if self.exercises else None)


class Lesson(Collection):
    """A game's first steps. A step that has been tried is done."""

    def __init__(self, game: str) -> None:
        steps = GAMES[game].tutor.lesson
        starts = [new_game(step.game, step.moves) for step in steps]
        pairs = enumerate(zip(steps, starts, strict=True), start=1)
        super().__init__(
            [Exercise(f"lesson-{game}-{n}", at, s.task, StepJudge(at, s)) for n, (s, at) in pairs]
        )

    def record(self, progress: Progress, exercise: Exercise, is_solved: bool) -> None:
        super().record(progress, exercise, True)


def open_collection(paths: Sequence[Path], checkpoint: Checkpoint) -> Collection:
    """The problems in some files, folders or archives, or the puzzles of `puzzles make`."""
    made = [path for path in paths if path.suffix.lower() == puzzle.SUFFIX]
    puzzles: list[Puzzle] = [each for path in made for each in puzzle.load(path)]
    found: list[tuple[str, Exercise]] = []
    faults = []
    for each in Scanner([path for path in paths if path not in made], checkpoint):
        try:
            if isinstance(each.item, RecordError):
                raise each.item
            found.append((each.file, problems.exercise_of(each.item)))
        except RecordError as error:
            faults.append((each.place, error.note))
        if len(found) > MAX_PROBLEMS:
            raise PuzzleError(
                "a collection may have at most {count:,} problems", count=MAX_PROBLEMS
            )
    found.sort(key=lambda pair: _natural(pair[0]))
    return Collection([*map(exercise_of, puzzles), *(each for _file, each in found)], faults)


def _natural(name: str) -> list[str]:
    """A key that puts problem 2 before problem 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]
