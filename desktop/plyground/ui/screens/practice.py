"""The screen on which a student works alpha-beta or MCTS by hand, and each step is checked."""

import math
import random
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from plyground.errors import ArrangementError
from plyground.search.traces import Method
from plyground.search.traces.numbers import Subtree, parse_tree
from plyground.teaching import drills
from plyground.teaching.drills import Ask, Question, name_of, number_text
from plyground.ui import words
from plyground.ui.components.base_screen import BaseScreen, page_of
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Editor, Frame, Menu, Scroll
from plyground.ui.kit.buttons import button_row
from plyground.ui.kit.inputs import FORM_ROW, field, form_row, segments
from plyground.ui.kit.theme import CONTROL, GAP, PAD, SMALL, SMALL_STRONG, STRONG
from plyground.ui.services.exporter import Exporter
from plyground.ui.trees.drill_painter import DrillPainter, leaves_of, worksheet
from plyground.ui.trees.renderers import draw_into

PANEL = (290, 380)
SEEDS, MAX_LEAVES = 10_000, 16
QUESTIONS = {
    Ask.VALUE: N_("A child has just been searched. What is the value of the marked node so far?"),
    Ask.ALPHA: N_("What is α at the marked node now?"),
    Ask.BETA: N_("What is β at the marked node now?"),
    Ask.CUT: N_("Are its other children cut off?"),
    Ask.CHILD: N_("Which child of the marked node does UCB1 select?"),
}
TASKS = {
    Method.ALPHABETA: N_(
        "From left to right, write each node's value and [α, β], and mark the cuts."
    ),
    Method.MCTS: N_("Nodes show wins/visits. Select by UCB1 = w/n + 1.41 × √(ln N / n)."),
}


@dataclass(eq=False)
class PracticeScreen(BaseScreen):
    exporter: Exporter
    play_sound: Callable[[str], None]

    def __post_init__(self) -> None:
        self.method, self.is_max_root, self._scroll = Method.ALPHABETA, True, Scroll()
        self._seed, self._leaves = Editor("", self._type_seed), Editor("", self._type_tree)
        self._answer, self._problem = Editor(), ""
        self._shuffle()

    @property
    def question(self) -> Question | None:
        return next(iter(self.drill.questions[len(self.marks) :]), None)

    def draw(self, frame: Frame) -> None:
        header, page = page_of(frame)
        side = frame.panel(page.take_right(max(PANEL[0], min(page.w * 0.3, PANEL[1])), GAP * 1.5))
        tree, question = frame.panel(page), self.question
        frame.note(_(TASKS[self.method]), tree)
        known, current = (question.known, question.path) if question else (self.drill.known, None)
        area = Box(0, 0, *tree.size)
        draw_into(
            frame,
            tree,
            lambda out: DrillPainter(out, area, frame.theme, self.drill, known, current).draw(),
        )
        actions = [
            Action(_("New tree"), self._shuffle, "shuffle"),
            Action(_("Worksheet"), self._open_export_menu, "download", key="worksheet"),
        ]
        button_row(frame, side.take_bottom(CONTROL - GAP / 2, GAP), actions)
        with frame.scrolling(self._scroll, side, "practice") as column:
            self._settings(frame, column)
            frame.fill(column.take_top(GAP + 1, GAP).take_bottom(1), frame.theme.raised, 0)
            self._ask(frame, column)
        self.draw_header(frame, header, _("Practice"))

    def _settings(self, frame: Frame, column: Box) -> None:
        methods = {each: _(words.PLAYER_NAMES[each]) for each in TASKS}
        segments(
            frame,
            column.take_top(FORM_ROW, GAP),
            "method",
            methods,
            self.method,
            partial(self._set, "method"),
        )
        field(frame, form_row(frame, column, _("Seed")), self._seed, _("Seed"), key="seed")
        if self.method is Method.ALPHABETA:
            row, roots = form_row(frame, column, _("Root")), {True: "MAX", False: "MIN"}
            segments(frame, row, "root", roots, self.is_max_root, partial(self._set, "is_max_root"))
            field(
                frame, column.take_top(FORM_ROW, GAP / 2), self._leaves, _("Leaves"), key="leaves"
            )
        frame.paragraph(self._problem, column, SMALL, frame.theme.danger)

    def _ask(self, frame: Frame, column: Box) -> None:
        theme, question, count = frame.theme, self.question, len(self.drill.questions)
        if question is None:
            text = _("Done. Right answers: {right} of {count}.")
            frame.paragraph(text.format(right=sum(self.marks), count=count), column, STRONG)
        else:
            frame.note(f"{len(self.marks) + 1} / {count}", column)
            frame.paragraph(_(QUESTIONS[question.ask]), column, SMALL_STRONG)
            column.take_top(GAP)
            self._answer_row(frame, column.take_top(FORM_ROW), question)
        if self.marks:
            column.take_top(PAD)
            last, is_right = self.drill.questions[len(self.marks) - 1], self.marks[-1]
            verdict = _("Right.") if is_right else _("No, the answer was: {answer}")
            frame.paragraph(
                verdict.format(answer=_answer_text(last, last.answer)),
                column,
                SMALL_STRONG,
                theme.accent if is_right else theme.danger,
            )
            frame.paragraph(words.sentence(last.explanation), column, SMALL)

    def _answer_row(self, frame: Frame, row: Box, question: Question) -> None:
        if question.ask in (Ask.CUT, Ask.CHILD):
            choices = (0, 1) if question.ask is Ask.CUT else range(drills.BRANCHES)
            keys = ["answer", *(f"answer {n}" for n in choices[1:])]  # So that the focus stays.
            button_row(
                frame,
                row,
                [
                    Action(_answer_text(question, n), partial(self._give, n), key=keys[n])
                    for n in choices
                ],
            )
            return
        button_row(
            frame,
            row.take_right(row.w * 0.45, GAP),
            [Action(_("Check"), self._submit, primary=True)],
        )
        field(frame, row, self._answer, _("A number"), submit=self._submit, key="answer")

    def _submit(self) -> None:
        text = (
            unicodedata.normalize("NFKC", self._answer.text).replace("−", "-").replace("∞", "inf")
        )
        with suppress(ValueError):
            if not math.isnan(number := float(text)):
                self._give(number)
                return
        self.play_sound("refusal")

    def _give(self, answer: float) -> None:
        if question := self.question:
            self.marks.append(answer == question.answer)
            self._answer.set("")
            self.play_sound("notice" if self.marks[-1] else "refusal")

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._begin()

    def _shuffle(self) -> None:
        self._seed.set(str(random.randrange(SEEDS)))
        self._type_seed(self._seed.text)

    def _type_seed(self, text: str) -> None:
        if not (text.isdecimal() and len(text) < 19):
            self._problem = _("A seed is a whole number.")
            return
        self.seed, self._tree = int(text), drills.random_tree(int(text))
        self._leaves.set(" ".join(map(_tree_text, self._tree)))
        self._begin()

    def _type_tree(self, text: str) -> None:
        try:
            if leaves_of(tree := parse_tree(text).root) > MAX_LEAVES:
                raise ArrangementError(
                    "a tree for practice has at most {count} leaves", count=MAX_LEAVES
                )
        except ArrangementError as error:
            self._problem = words.cause(error)
        else:
            self._tree = tree
            self._seed.set("")
            self._begin()

    def _begin(self) -> None:
        is_mcts = self.method is Method.MCTS
        self.drill = (
            drills.mcts_drill(self.seed)
            if is_mcts
            else drills.alphabeta_drill(self._tree, self.is_max_root)
        )
        self.marks: list[bool] = []
        """Whether each answer so far was right."""
        self._problem = ""

    def _open_export_menu(self) -> None:
        sheets = {False: _("Worksheet"), True: _("Answer key")}
        actions = [
            Action(
                f"{label} ({suffix[1:].upper()})",
                partial(self._export, label, is_key, suffix),
                "save",
            )
            for is_key, label in sheets.items()
            for suffix in (".svg", ".png")
        ]
        self.popups.open(Menu("worksheet", actions))

    def _export(self, label: str, is_key: bool, suffix: str) -> None:
        seed = self._seed.text and f"{_('Seed')} {self.seed}"
        title = " · ".join(filter(None, (_(words.PLAYER_NAMES[self.method]), seed, label)))
        data = worksheet(self.drill, title, _(TASKS[self.method]), is_key, suffix)
        self.exporter.save_bytes(
            label, f"{self.method}-{'key' if is_key else 'sheet'}{suffix}", data
        )


def _answer_text(question: Question, answer: float) -> str:
    if question.ask is Ask.CUT:
        return _("Cut them off") if answer else _("Go on")
    return (
        name_of((*question.path, int(answer))) if question.ask is Ask.CHILD else number_text(answer)
    )


def _tree_text(node: Subtree) -> str:
    return str(node) if isinstance(node, int) else f"({' '.join(map(_tree_text, node))})"
