"""The tab that names the opening, and shows how the library's games went on from here."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from plyground.games import Position, new_game
from plyground.games.opening_names import opening_at, opening_of
from plyground.records.library.store import Library
from plyground.system.latest_answer import LatestAnswer
from plyground.system.tasks import Task
from plyground.ui import words
from plyground.ui.boards.board import Marks
from plyground.ui.boards.overlay import Tag
from plyground.ui.i18n import _
from plyground.ui.kit import Box, Control, Frame
from plyground.ui.kit.buttons import tinted
from plyground.ui.kit.theme import GAP, NAME, SMALL, SMALL_STRONG
from plyground.ui.screens.study.tab import StudyTab

if TYPE_CHECKING:
    from plyground.records.library.opening_index import Continuation, OpeningIndex

ROW, BAR = 28, 8
MAX_ROWS = 20
WEIGHTS = (1.1, 1.5, 2.6, 2.6)


@dataclass(eq=False)
class OpeningsTab(StudyTab):
    def __post_init__(self) -> None:
        self._answer = LatestAnswer[list["Continuation"]]()

    @property
    def continuations(self) -> "list[Continuation] | None":
        return self._answer.to(self._question)

    @property
    def _question(self) -> object:
        return self.position.key, self.position.moves

    def update(self) -> bool:
        job = partial(_look_up, self.study.folder, self.position.copy())
        return self._answer.ask(self._question, job)

    def hide(self) -> None:
        self._answer.forget()

    def marks(self, record: Marks) -> Marks:
        found = enumerate((self.continuations or [])[:MAX_ROWS])
        tags = {
            m.move: Tag([words.short_number(m.games).replace(" ", ""), _score(m)], not n)
            for n, m in found
        }
        return replace(record, tags=tags)

    def draw(self, frame: Frame, column: Box) -> None:
        if opening := opening_of(self.position):
            frame.paragraph(f"{opening.english} · {opening.japanese}", column, NAME)
            column.take_top(GAP / 2)
        if self._answer.error is not None:
            frame.paragraph(words.cause(self._answer.error), column, SMALL, frame.theme.danger)
        elif (found := self.continuations) is None:
            frame.note(_("Looking through the library…"), column)
        elif not found or (side := self.position.to_move) is None:
            text = _("No game of your library goes on from here. Import games to explore them.")
            frame.note(text, column)
        else:
            score = _("{side}'s score").format(side=self.view.side_name(side))
            move, games, points, _name = column.take_top(ROW).inset(GAP, 0).columns(WEIGHTS)
            frame.text(_("Move"), move, SMALL, frame.theme.muted)
            frame.text(_("Played"), games, SMALL, frame.theme.muted, "right")
            frame.text(score, points, SMALL, frame.theme.muted, "right")
            for each in found[:MAX_ROWS]:
                self._draw_row(frame, column.take_top(ROW).inset(0, 1), each)
            column.take_top(GAP / 2)
            frame.note(_("Mirror images and other orders of the moves count together."), column)

    def _draw_row(self, frame: Frame, box: Box, each: "Continuation") -> None:
        theme, name = frame.theme, words.move_name(self.position, each.move)
        control = Control(name, box, f"opening {each.move}", activate=partial(self.play, each.move))
        frame.fill(box, tinted(frame, theme.panel, frame.add(control)))
        move, games, points, title = box.inset(GAP, 0).columns(WEIGHTS)
        frame.text(name, move, SMALL_STRONG)
        frame.text(f"{each.games:,}", games, SMALL, align="right")
        frame.text(
            _score(each),
            points.take_right(frame.width("100%", SMALL), GAP / 2),
            SMALL,
            align="right",
        )
        frame.fill(track := points.centred(points.w - GAP, BAR), theme.background)
        frame.fill(track.take_left(track.w * (each.score or 0)), theme.accent)
        (after := self.position.copy()).play(each.move)
        if opening := opening_at(after):
            is_japanese = self.settings.language == "ja"
            frame.text(
                opening.japanese if is_japanese else opening.english, title, SMALL, theme.muted
            )


def _score(each: "Continuation") -> str:
    return "–" if each.score is None else f"{each.score:.0%}"


@lru_cache(maxsize=2)
def _index(_folder: Path, spec: str) -> "OpeningIndex":
    from plyground.records.library.opening_index import OpeningIndex

    return OpeningIndex(new_game(spec))


def _look_up(folder: Path, position: Position, task: Task) -> "list[Continuation]":
    index = _index(folder, position.spec)
    with Library(folder) as library:
        index.refresh(library, task.checkpoint)
    return index.continuations(position)
