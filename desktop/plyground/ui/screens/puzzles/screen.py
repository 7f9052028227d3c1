"""The screen on which exercises are solved, one after another."""

import datetime
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pygame

from plyground.errors import IllegalMoveError, PlygroundError, RatingsError
from plyground.games import GAMES, Position, level_set_of, new_game
from plyground.games.coaching import after
from plyground.games.scoring import Count
from plyground.play.session_manager import SessionManager
from plyground.records.tree import GameTree
from plyground.system.latest_answer import LatestAnswer
from plyground.system.tasks import BackgroundTasks
from plyground.teaching.practice import Practice
from plyground.teaching.progress import Progress
from plyground.teaching.puzzles import sets
from plyground.teaching.puzzles.exercise import Attempt, Exercise, State
from plyground.ui import routes, words
from plyground.ui.boards import view_for
from plyground.ui.boards.board import Board, Marks
from plyground.ui.components.base_screen import BaseScreen
from plyground.ui.components.board_layout import SPACE, board_and_panel
from plyground.ui.components.line_animation import LineAnimation
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Frame, Menu, Scroll
from plyground.ui.kit.buttons import button_row
from plyground.ui.kit.inputs import FORM_ROW
from plyground.ui.kit.menu import dropdown
from plyground.ui.kit.theme import BODY, CONTROL, GAP, SMALL
from plyground.ui.platform.system_dialogs import DialogKind
from plyground.ui.screens.puzzles import feedback
from plyground.ui.services.file_picker import FilePicker

PUZZLES, MISTAKES, LESSON = N_("Puzzles"), N_("My mistakes"), N_("First steps")
MAX_COLLECTIONS, MAX_FAULTS = 6, 5
MAX_LINE = 40
"""The most moves that are played out, which is enough for most ladders."""


@dataclass(eq=False)
class PuzzleScreen(BaseScreen):
    route: routes.Puzzles
    sessions: SessionManager
    files: FilePicker
    play_sound: Callable[[str], None]

    def __post_init__(self) -> None:
        self.practice = Practice(self.sessions.folder, self.sessions.profile)
        played = (game for game in reversed(self.practice.progress.ratings) if game in GAMES)
        self.game = self.route.game or next(played, next(iter(GAMES)))
        self._board, self._scroll, self._tasks = Board(), Scroll(), BackgroundTasks()
        self._count = LatestAnswer[Count]()
        self.chosen: sets.ExerciseSet | None = None
        self.attempt: Attempt | None = None
        self._error: Exception | None = None
        self._animation: tuple[object, LineAnimation] | None = None

    @property
    def is_working(self) -> bool:
        is_judging = self.attempt is not None and self.attempt.is_busy
        return is_judging or self._tasks.busy or self.practice.is_collecting or self._count.is_busy

    def enter(self) -> None:
        self.practice.collect_mistakes()
        if self.chosen is None and (paths := self.route.files):
            job = partial(sets.open_collection, paths)
            fail = partial(setattr, self, "_error")
            self._tasks.start(lambda task: job(task.checkpoint), self._open_collection, fail)
        elif self.chosen is None:
            self._choose(self._set_of_kind())

    def leave(self) -> None:
        self.practice.stop()
        self._tasks.cancel()
        if self.attempt is not None:
            self.attempt.stop()

    def update(self, now: float) -> bool:
        has_changed = self._tasks.poll()
        if self.practice.update():
            has_changed = True
            if self.attempt is None and isinstance(self.chosen, sets.OldMistakes):
                self._next()
        if (attempt := self.attempt) is None:
            return has_changed
        state = attempt.state
        has_changed |= attempt.update()
        if attempt.state is not state and attempt.state in (State.SOLVED, State.WRONG):
            self.play_sound("win" if attempt.state is State.SOLVED else "refusal")
        position = attempt.position
        if (scorer := position.game.scorer) and scorer.is_due(position):
            has_changed |= self._count.ask(
                attempt, lambda _task: scorer.count(position, scorer.propose(position))
            )
        return has_changed

    def draw(self, frame: Frame) -> None:
        position, marks = self._shown(frame)
        header, board, panel = board_and_panel(frame, position)
        is_open = self.attempt is not None and self.attempt.state is not State.SOLVED
        self._board.draw(
            frame, board, position, marks, self._play if is_open else None, marks.offers_moves
        )
        footer = panel.take_bottom(CONTROL, SPACE)
        inside = frame.panel(panel)
        self._draw_choices(frame, inside)
        with frame.scrolling(self._scroll, inside, "puzzle") as column:
            self._draw_text(frame, column)
        button_row(frame, footer, self._actions())
        view, previous = view_for(position.spec), self._previous()
        extras = (
            [Action(_("Previous"), previous, "chevron-left", shortcuts=(pygame.K_b,))]
            if previous
            else []
        )
        self.draw_game_header(frame, header, view, view.size_name(), extras)

    def _shown(self, frame: Frame) -> tuple[Position, Marks]:
        if (attempt := self.attempt) is None:
            return new_game(self.game), Marks()
        exercise, latest = attempt.exercise, attempt.latest
        is_kept = attempt.state in (State.TO_MOVE, State.SOLVED)
        before = after(
            exercise.start, *attempt.played[: len(attempt.played) - len(latest) * is_kept]
        )
        if self._animation is None or self._animation[0] != (attempt, attempt.played, latest):
            self._animation = (
                (attempt, attempt.played, latest),
                LineAnimation(before, latest, MAX_LINE),
            )
        position, marks = self._animation[1].shown(frame)
        is_caught_up = len(position.moves) == len(before.moves) + len(latest)
        cells, first = position.cells(), exercise.start.cells()
        return position, Marks(
            offers_moves=attempt.state is State.TO_MOVE and is_caught_up,
            hint=attempt.shown_answer,
            count=self._count.to(attempt) if is_caught_up else None,
            shapes={cell: "TR" for cell in exercise.marked if cells[cell] == first[cell]},
            labels={} if attempt.played or latest else dict(exercise.labels),
            numbers=marks.numbers if latest[2:] or attempt.state is State.WRONG else {},
            view=exercise.view,
        )

    def _draw_choices(self, frame: Frame, inside: Box) -> None:
        kind, game = inside.take_top(FORM_ROW, GAP).columns(2)
        name = _collection_name(self.route.files) if self.route.files else _(self.route.kind)
        dropdown(frame, kind, Action(name, self._open_kinds, key="kind"), is_set=True)
        if not self.route.files:
            dropdown(
                frame,
                game,
                Action(_(view_for(self.game).title), self._open_games, key="game"),
                True,
            )
        exercise = self.attempt.exercise if self.attempt else None
        line = feedback.standing(self.chosen, self.practice.progress, exercise)
        frame.text_parts(line, inside.take_top(SMALL.line, SPACE), SMALL, frame.theme.muted)

    def _draw_text(self, frame: Frame, column: Box) -> None:
        if self.attempt is not None:
            feedback.draw_attempt(frame, column, self.attempt, isinstance(self.chosen, sets.Lesson))
        elif self._error is None:
            is_ready = self.chosen is not None and not self.practice.is_collecting
            frame.paragraph(
                feedback.ending(self.chosen) if self.chosen and is_ready else "…", column, BODY
            )
        problems = [words.cause(error) for error in (self._error, self.practice.error) if error]
        faults = self.chosen.faults if isinstance(self.chosen, sets.Collection) else ()
        problems += [f"{place}: {words.sentence(note)}" for place, note in faults[:MAX_FAULTS]]
        if faults[MAX_FAULTS:]:
            problems.append(_("And {count} more.").format(count=f"{len(faults) - MAX_FAULTS:,}"))
        for text in problems:
            column.take_top(GAP)
            frame.paragraph(text, column, SMALL, frame.theme.danger)

    def _actions(self) -> list[Action]:
        if (attempt := self.attempt) is None:
            play = partial(self.navigator.push, routes.Setup(self.game))
            again = partial(self._choose, self.chosen)
            other = Action(
                _(PUZZLES),
                partial(self._go, PUZZLES, self.game),
                "puzzle",
                primary=True,
                is_default=True,
            )
            return [
                Action(_("Start over"), again, "rotate-ccw")
                if self.route.files and self.chosen
                else Action(_("Play"), play, "play"),
                other,
            ]
        following = Action(_("Next"), self._next, "arrow-right", shortcuts=(pygame.K_n,))
        if attempt.state is State.SOLVED:
            study = Action(_("Study"), self._study, "scan-search", shortcuts=(pygame.K_i,))
            return [study, replace(following, primary=True, is_default=True)]
        actions = [
            Action(_("Show the answer"), attempt.show_answer, "lightbulb", shortcuts=(pygame.K_h,)),
            following,
        ]
        if attempt.state is State.WRONG:
            retry = Action(
                _("Try again"), attempt.retry, "undo-2", True, True, (pygame.K_z,), is_default=True
            )
            return [*actions, retry]
        if view_for(attempt.exercise.start.spec).may_pass:
            skip = partial(self._play, attempt.exercise.start.pass_move)
            actions.insert(0, Action(_("Pass"), skip, "skip-forward", shortcuts=(pygame.K_p,)))
        return actions

    def _play(self, move: int) -> None:
        if (attempt := self.attempt) is None:
            return
        if attempt.state is State.WRONG:
            attempt.retry()
            return
        try:
            attempt.play(move)
            self.play_sound("move")
        except IllegalMoveError as error:
            self.popups.toast(_(words.ILLEGAL[error.reason]), is_warning=True)

    def _study(self) -> None:
        if self.attempt is not None:
            tree = GameTree.from_position(self.attempt.position)
            tree.seek(len(self.attempt.exercise.start.moves))
            self.navigator.push(routes.study_of(tree))

    def _set_of_kind(self) -> sets.ExerciseSet:
        if self.route.kind != PUZZLES:
            return (sets.Lesson if self.route.kind == LESSON else sets.OldMistakes)(self.game)
        with suppress(RatingsError):  # A person's strength in games is the best first guess.
            if (
                history := self.sessions.ratings.history(level_set_of(new_game(self.game)))
            ).is_known:
                return sets.RatedPuzzles(self.game, history.rating.value)
        return sets.RatedPuzzles(self.game)

    def _open_collection(self, collection: sets.Collection) -> None:
        paths = [str(path.absolute()) for path in self.route.files]

        def remember(progress: Progress) -> None:
            others = (each for each in progress.collections if each != paths)
            progress.collections = [paths, *others][:MAX_COLLECTIONS]

        if collection.exercises:
            self.practice.change(remember)
        self._choose(collection)

    def _choose(self, chosen: sets.ExerciseSet | None) -> None:
        self.chosen, self.attempt = chosen, None
        self._next()

    def _next(self) -> None:
        try:
            last = self.attempt.exercise if self.attempt else None
            self._begin(self.chosen.next(self.practice.progress, last) if self.chosen else None)
        except PlygroundError as error:
            self.attempt, self._error = None, error

    def _previous(self) -> Callable[[], None] | None:
        if not (isinstance(chosen := self.chosen, sets.Collection) and self.attempt):
            return None
        index = chosen.number_of(self.attempt.exercise) - 2
        return partial(self._begin, chosen.exercises[index]) if index >= 0 else None

    def _begin(self, exercise: Exercise | None) -> None:
        chosen = self.chosen
        if self.attempt is not None:
            self.attempt.stop()
        self.attempt, self._board, self._scroll = None, Board(), Scroll()
        if exercise and chosen:
            self.game = exercise.start.game.name
            self.attempt = Attempt(
                exercise, lambda ok: self.practice.change(lambda p: chosen.record(p, exercise, ok))
            )

    def _go(self, kind: str, game: str) -> None:
        self.navigator.replace(routes.Puzzles(kind, game))

    def _open_files(self, paths: Sequence[Path]) -> None:
        self.navigator.replace(routes.Puzzles(files=tuple(paths)))

    def _open_games(self) -> None:
        choose = partial(self._go, self.route.kind)
        actions = [
            Action(_(view_for(g).title), partial(choose, g), "check" if g == self.game else None)
            for g in GAMES
        ]
        self.popups.open(Menu("game", actions))

    def _open_kinds(self) -> None:
        progress, browse = self.practice.progress, self.files.choose
        due = len(progress.due(self.game, datetime.date.today()))
        names = {
            PUZZLES: _(PUZZLES),
            MISTAKES: _(MISTAKES) + f" ({due})" * bool(due),
            LESSON: _(LESSON),
        }
        actions = [Action(name, partial(self._go, kind, self.game)) for kind, name in names.items()]
        for paths in ([*map(Path, each)] for each in progress.collections):
            actions.append(
                Action(_collection_name(paths), partial(self._open_files, paths), "folder")
            )
        for label, kind in (
            (_("Problem files…"), DialogKind.FILES),
            (_("A folder…"), DialogKind.FOLDER),
        ):
            actions.append(
                Action(
                    label,
                    partial(browse, kind, _("Open problems"), self._open_files),
                    "folder-open",
                )
            )
        self.popups.open(Menu("kind", actions))


def _collection_name(paths: Sequence[Path]) -> str:
    return (paths[0].absolute().parent if paths[1:] else paths[0].absolute()).name[:40]
