"""The tab with a game's review: its graph, the next move's grade, the accuracies and mistakes."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import pygame

from plyground.games import Side
from plyground.games.coaching import Reason
from plyground.play.analysis.commentary import GRADES, annotated, cost, reasons_in
from plyground.play.analysis.grades import Grade, GradedMove, Phase
from plyground.play.analysis.reasons import why_bad
from plyground.play.analysis.review import Review
from plyground.play.analysis.study_review import StudyReview
from plyground.records.record import Record
from plyground.system.latest_answer import LatestAnswer
from plyground.system.tasks import BackgroundTasks, Task
from plyground.ui import words
from plyground.ui.boards.board import Marks
from plyground.ui.boards.painter import side_token
from plyground.ui.components.charts import Curve, win_rate_graph
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Control, Frame
from plyground.ui.kit.buttons import button_row, icon_button, tinted
from plyground.ui.kit.inputs import FORM_ROW, progress_bar, segments
from plyground.ui.kit.theme import GAP, SMALL, SMALL_STRONG, STRONG, Colour, mix
from plyground.ui.screens.study.tab import StudyTab

CARD, ROW, TOKEN = 52, 28, 18
CROSS = "MA"
LEAD_STEP = 10
"""The graph's height stands for a multiple of this lead."""
PHASES = {
    None: N_("Overall"),
    Phase.OPENING: N_("Opening"),
    Phase.MIDDLE: N_("Middle"),
    Phase.ENDGAME: N_("Endgame"),
}


def grade_colour(frame: Frame, grade: Grade) -> Colour:
    theme = frame.theme
    poor = {
        Grade.INACCURACY: theme.caution,
        Grade.MISTAKE: theme.warning,
        Grade.BLUNDER: theme.danger,
    }
    return poor.get(grade, theme.accent)


@dataclass(eq=False)
class ReviewTab(StudyTab):
    """It shows the position before the move that it speaks of, where a better one can be tried."""

    side: Side | None
    """The side whose mistakes are listed, or None for both."""
    save: Callable[[Record], object]

    def __post_init__(self) -> None:
        self.reviewer, self._saving = StudyReview(self.study), BackgroundTasks()
        self._reason = LatestAnswer[Reason | None]()
        self._shows_line = False

    def update(self) -> bool:
        self.reviewer.start(self._analyst)
        each, review = self._next_move(), self.reviewer.review
        if not (each and review and each.grade.is_poor):
            return self._saving.poll()
        job = partial(why_bad, each, review.positions[each.ply])
        return self._reason.ask(each, lambda task: job(task.stop)) | self._saving.poll()

    def ring_colour(self, frame: Frame, cursor: int) -> Colour | None:
        """The colour that marks the main line's node at `cursor` as a poor move."""
        review = self.reviewer.review
        if review and (ply := bisect(review.cursors, cursor) - 1) >= 0:
            each = review.graded_move(ply)
            return grade_colour(frame, each.grade) if each and each.grade.is_poor else None
        return None

    def go_to_mistake(self, step: int) -> None:
        if (ply := self._mistake(step)) is not None:
            self._seek(ply)

    def marks(self, record: Marks) -> Marks:
        if (each := self._next_move()) is None or not each.grade.is_poor:
            return record
        if self._shows_line:
            return Marks(line=each.before.line)
        played = {each.move} - {self.position.pass_move}
        ghosts, shapes = dict.fromkeys(played, each.side), dict.fromkeys(played, CROSS)
        return replace(record, hint=each.best, ghosts=ghosts, shapes=shapes, labels={})

    def draw(self, frame: Frame, column: Box) -> None:
        reviewer, self._shows_line = self.reviewer, False
        if reviewer.error is not None:
            frame.paragraph(words.cause(reviewer.error), column, SMALL, frame.theme.danger)
        if (review := reviewer.review) is None:
            return
        graded = review.graded()
        self._draw_graph(frame, column, review, graded)
        if reviewer.is_running:
            progress_bar(frame, column, review.progress)
        self._draw_card(frame, column.take_top(CARD, GAP))
        if (move := self._next_move()) and (reason := self._reason.to(move)):
            frame.paragraph(words.sentence(reason.note), column, SMALL)
            column.take_top(GAP)
        self._draw_accuracy(frame, column, review)
        sides = {None: _("Both sides")} | {side: self.view.side_name(side) for side in Side}
        segments(
            frame,
            column.take_top(FORM_ROW, GAP / 2),
            "side",
            sides,
            self.side,
            partial(setattr, self, "side"),
        )
        for each in (mistakes := self._mistakes()):
            self._draw_row(frame, column.take_top(ROW), each)
        if not mistakes and not reviewer.is_running:
            frame.note(_("No move lost much."), column)
        column.take_top(GAP)
        again = partial(reviewer.start, self._analyst, anew=True)
        actions = [
            Action(_("Review again"), again, "rotate-ccw"),
            Action(_("Save with comments…"), partial(self._save, review), "save", bool(graded)),
        ]
        button_row(frame, column.take_top(FORM_ROW), actions)

    @property
    def _analyst(self) -> str:
        return self.settings.current.analyst_for(self.position.game.name)

    @property
    def _ply(self) -> int:
        """The number of the main line's moves up to the cursor, or to where it leaves that."""
        review = self.reviewer.review
        return bisect(review.cursors, self.tree.main_line_cursor) if review else 0

    def _next_move(self) -> GradedMove | None:
        review, ply = self.reviewer.review, self._ply
        is_before_move = review and self.tree.is_on_main_line and ply < len(review.cursors)
        return review.graded_move(ply) if review and is_before_move else None

    def _mistakes(self) -> list[GradedMove]:
        """The listed side's mistakes and blunders, or if it has none, its inaccuracies."""
        graded = self.reviewer.review.graded() if self.reviewer.review else []
        poor = [each for each in graded if each.grade.is_poor and self.side in (None, each.side)]
        return [each for each in poor if each.grade.is_mistake] or poor

    def _mistake(self, step: int) -> int | None:
        plies = [each.ply for each in self._mistakes()][::step]
        return next((ply for ply in plies if (ply - self._ply) * step > 0), None)

    def _seek(self, ply: int) -> None:
        if review := self.reviewer.review:
            self.tree.return_to_main_line()
            ends = [*review.cursors, len(self.tree.main_line)]
            self.tree.seek(ends[max(0, min(ply, len(review.cursors)))] - 1)

    def _draw_graph(
        self, frame: Frame, column: Box, review: Review, graded: list[GradedMove]
    ) -> None:
        theme, span = frame.theme, len(review.cursors)
        known = {ply: each for ply in range(span + 1) if (each := review.evaluation(ply))}
        leads = {ply: each.lead for ply, each in known.items() if each.lead is not None}
        scale = (max(map(abs, leads.values()), default=0) // LEAD_STEP + 1) * LEAD_STEP
        chances = Curve({ply: each.value for ply, each in known.items()}, theme.accent)
        beside = Curve({ply: lead / scale for ply, lead in leads.items()}, theme.secondary)
        dots = {m.ply: grade_colour(frame, m.grade) for m in graded if m.grade.is_mistake}
        room = column.h - CARD - 5 * SMALL.line
        win_rate_graph(
            frame, column, room, self.view, [chances], span, self._ply, self._seek, dots, beside
        )
        if leads and (grading := self.position.game.grading):
            row, side = column.take_top(SMALL.line, GAP / 2), self.view.side_name(Side.FIRST)
            lead = words.lead(leads[self._ply]) if self._ply in leads else ""
            frame.text(
                lead, row.take_right(frame.width(lead, STRONG), GAP), STRONG, theme.secondary
            )
            frame.fill(row.take_left(2 * GAP, GAP).centred(2 * GAP, 2), theme.secondary, 0)
            title = f"{side}: {_(words.UNITS[grading.unit])} · ±{scale:g}"
            frame.text_parts(title, row, SMALL, theme.muted)

    def _draw_card(self, frame: Frame, box: Box) -> None:
        theme, each = frame.theme, self._next_move()
        for label, icon, key, step in (
            (_("Next mistake"), "chevron-right", pygame.K_f, 1),
            (_("Previous mistake"), "chevron-left", pygame.K_b, -1),
        ):
            can_go = self._mistake(step) is not None
            action = Action(
                label, partial(self.go_to_mistake, step), icon, can_go, shortcuts=(key,)
            )
            icon_button(
                frame, (box.take_right if step > 0 else box.take_left)(ROW, GAP / 2), action
            )
        if each is None:
            frame.fill(box, theme.background)
            text = (
                _("Reviewing…") if self.reviewer.is_running else _("The arrows go to the mistakes.")
            )
            frame.text(text, box.inset(GAP, 0), SMALL, theme.muted, "centre")
            return
        try_it = partial(self.play, each.best)
        state = frame.add(
            Control(
                _("Try the better move"), Box(box), "better", each.grade.is_poor, activate=try_it
            )
        )
        self._shows_line = state.hovered or state.focused
        frame.fill(box, tinted(frame, theme.background, state))
        top, bottom = box.inset(GAP, 4).rows(2, 0)
        self._draw_title(frame, top, each)
        notes = [words.sentence(note) for note in filter(None, [cost(each, self.position)])]
        if each.grade is not Grade.BEST:
            notes.append(
                _("{move} was better.").format(move=words.move_name(self.position, each.best))
            )
        fits = frame.width(both := " ".join(notes), SMALL) <= bottom.w
        frame.text(both if fits or not notes else notes[-1], bottom, SMALL, theme.muted)

    def _draw_title(self, frame: Frame, row: Box, each: GradedMove, figure: str = "") -> None:
        side_token(frame, row.take_left(TOKEN, GAP), self.view, each.side)
        grade = " ".join(filter(None, (figure, _(GRADES[each.grade].template))))
        box = row.take_right(frame.width(grade, SMALL_STRONG), GAP)
        frame.text(grade, box, SMALL_STRONG, grade_colour(frame, each.grade))
        frame.text(self._title(each), row, SMALL_STRONG)

    def _title(self, each: GradedMove) -> str:
        move = words.move_name(self.position, each.move)
        return _("Move {number}: {move}").format(number=each.ply + 1, move=move)

    def _draw_row(self, frame: Frame, box: Box, each: GradedMove) -> None:
        theme, go = frame.theme, partial(self._seek, each.ply)
        state = frame.add(
            Control(self._title(each), box.inset(0, 1), f"mistake {each.ply}", activate=go)
        )
        face = mix(theme.panel, theme.accent, 0.22) if each is self._next_move() else theme.panel
        frame.fill(box.inset(0, 1), tinted(frame, face, state))
        figure = "" if each.lost is None else f"{words.lead(-each.lost)} ·"
        self._draw_title(frame, box.inset(GAP, 0), each, figure)

    def _draw_accuracy(self, frame: Frame, column: Box, review: Review) -> None:
        theme, weights = frame.theme, (1.2, 1, 1, 1, 1)
        title, *boxes = column.take_top(SMALL.line).columns(weights, 2)
        frame.text(_("Accuracy"), title, SMALL, theme.muted)
        for box, label in zip(boxes, PHASES.values(), strict=True):
            frame.text(_(label), box, SMALL, theme.muted, "right")
        for side in Side:
            title, *boxes = column.take_top(SMALL.line).columns(weights, 2)
            frame.text(self.view.side_name(side), title, SMALL)
            for box, phase in zip(boxes, PHASES, strict=True):
                text = "–" if (figure := review.accuracy(side, phase)) is None else f"{figure:.0f}"
                frame.text(text, box, SMALL if phase else SMALL_STRONG, align="right")
        column.take_top(GAP)

    def _save(self, review: Review) -> None:
        tree, fail = self.tree.copy(), partial(self.popups.show_error, N_("Nothing was saved"))

        def job(task: Task) -> Record:
            return annotated(
                tree, review, reasons_in(review, task.stop), words.sentence
            ).to_record()

        self._saving.start(job, self.save, fail, replace=True)
