"""The words that go with an attempt: its task, the verdict, and the set's progress."""

import datetime

from plyground.errors import Note
from plyground.games import Side
from plyground.teaching.progress import Progress
from plyground.teaching.puzzles.exercise import Attempt, Exercise, State
from plyground.teaching.puzzles.sets import (
    Collection,
    ExerciseSet,
    Lesson,
    OldMistakes,
    RatedPuzzles,
)
from plyground.ui import words
from plyground.ui.boards import view_for
from plyground.ui.i18n import _
from plyground.ui.kit import Box, Frame
from plyground.ui.kit.theme import BODY, GAP, ICON, NAME, SMALL, STRONG

MAX_COMMENT = 2000


def draw_attempt(frame: Frame, column: Box, attempt: Attempt, is_lesson: bool) -> None:
    exercise, theme = attempt.exercise, frame.theme
    side = view_for(exercise.start.spec).side_name(exercise.start.to_move or Side.FIRST)
    task = words.sentence(Note(exercise.task.template, side=side))
    frame.paragraph(task, column, STRONG if is_lesson else NAME)
    frame.paragraph(exercise.comment[:MAX_COMMENT], column)
    column.take_top(GAP * 1.5)
    if verdict := _verdict(attempt):
        is_wrong, row = attempt.state is State.WRONG, column.take_top(NAME.line, GAP / 2)
        colour = theme.danger if is_wrong else theme.accent
        frame.icon("x" if is_wrong else "check", row.take_left(ICON, GAP).center, colour)
        frame.text(verdict, row, NAME, colour)
    for note in attempt.notes:
        frame.paragraph(
            note[:MAX_COMMENT] if isinstance(note, str) else words.sentence(note), column
        )
    if attempt.shown_answer is not None:
        move = words.move_name(exercise.start, attempt.shown_answer)
        frame.paragraph(_("The answer is {move}. Play it.").format(move=move), column, BODY)
    if attempt.error is not None:
        frame.paragraph(words.cause(attempt.error), column, SMALL, theme.danger)
    if attempt.state is State.SOLVED and exercise.theme and exercise.rating:
        column.take_top(GAP)
        difficulty = _("difficulty {rating}").format(rating=f"{exercise.rating:,}")
        frame.note(f"{_(words.THEMES[exercise.theme])} · {difficulty}", column)


def _verdict(attempt: Attempt) -> str:
    if attempt.state is State.SOLVED:
        return _("Well done")
    if attempt.state is State.WRONG:
        return _("That does not work")
    return _("Right. Go on.") if attempt.state is State.TO_MOVE and attempt.latest else ""


def standing(chosen: ExerciseSet | None, progress: Progress, exercise: Exercise | None) -> str:
    """The line on how far a person has come in a set."""
    match chosen:
        case RatedPuzzles():
            return _("Your puzzle rating: {rating}").format(
                rating=f"{chosen.rating(progress).value:,.0f}"
            )
        case OldMistakes():
            due = len(progress.due(chosen.game, datetime.date.today()))
            learned = sum(m.is_learned for m in progress.mistakes.values() if m.game == chosen.game)
            return _("Due: {due} · Learned: {learned}").format(due=due, learned=learned)
        case Collection():
            count = len(chosen.exercises)
            solved = _("Solved: {solved} of {count}").format(
                solved=chosen.solved(progress), count=count
            )
            if exercise is None:
                return solved
            number = chosen.number_of(exercise)
            if isinstance(chosen, Lesson):
                return _("step {number} of {count}").format(number=number, count=count).capitalize()
            return _("Problem {number}").format(number=number) + f" · {solved}"
    return ""


def ending(chosen: ExerciseSet) -> str:
    """What is said when a set has nothing more."""
    if isinstance(chosen, Lesson):
        return _("That is all you need to begin. Try a game, or some puzzles.")
    if isinstance(chosen, OldMistakes):
        return _("Nothing is due. Review a game that you have played, and its blunders come here.")
    if isinstance(chosen, Collection) and chosen.exercises:
        return _("That was the last problem.")
    return _("There are no problems here.")
