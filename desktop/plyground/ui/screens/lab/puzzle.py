"""The lab's view of the 8-puzzle, with A*'s solution beside the climb."""

from collections.abc import Callable
from functools import partial

import pygame

from plyground.climbing.problem import Puzzle
from plyground.climbing.puzzle import PRESET, SIDE, Solution, State, a_star, parse_tiles, table
from plyground.errors import ArrangementError
from plyground.system.tasks import BackgroundTasks
from plyground.ui import words
from plyground.ui.captions import length
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Box, Control, Editor, Frame, Point
from plyground.ui.kit.inputs import field, form_row, segments
from plyground.ui.kit.theme import FIRST, GAP, NAME, ON_SIDE, PAD, SECOND, SMALL, Style
from plyground.ui.screens.lab.problem_view import KEY, ProblemView

CAPTION = 5 * SMALL.line
_SLIDES = {pygame.K_DOWN: 0, pygame.K_UP: 1, pygame.K_RIGHT: 2, pygame.K_LEFT: 3}
"""The gap's move for each key. A tile goes the way of the arrow, so the gap goes the other."""


class PuzzleView(ProblemView):
    title = N_("8-puzzle")
    explanation = N_(
        "h measures how far the tiles are from their order. A corner shows h after that tile "
        "slides. Click a tile to slide it."
    )
    preset = PRESET

    def __init__(self, begin: Callable[[State], None], tasks: BackgroundTasks) -> None:
        super().__init__(begin)
        self._tasks = tasks
        self._cancel: Callable[[], None] = lambda: None
        self._editor, self._error = Editor(on_change=self._type), ""
        self._asked: object = None
        self.is_manhattan = True
        self.solution: Solution | Exception | None = None

    def problem(self, state: State) -> Puzzle:
        (puzzle := Puzzle(self.is_manhattan)).set_state(state)
        return puzzle

    def on_start(self, state: State) -> None:
        if self._error or self._editor.text.replace(" ", "") != "".join(map(str, state)):
            rows = ("".join(map(str, state[i : i + SIDE])) for i in range(0, len(state), SIDE))
            self._editor.set(" ".join(rows))
        self._error = ""
        if self._asked != (asked := (state, self.is_manhattan)):
            self._cancel()
            self._asked, self.solution = asked, None
            show = self._set_solution
            task = self._tasks.start(lambda task: a_star(*asked, task.checkpoint), show, show)
            self._cancel = task.cancel

    def last_step(self) -> int:
        return len(self.solution.states) - 1 if isinstance(self.solution, Solution) else 0

    def options(self, frame: Frame, column: Box, start: State) -> None:
        def measure(is_manhattan: bool) -> None:
            self.is_manhattan = is_manhattan
            self.begin(start)

        names = {False: _("Misplaced"), True: _("Manhattan")}
        row = form_row(frame, column, "h")
        segments(frame, row, "heuristic", names, self.is_manhattan, measure)
        row = form_row(frame, column, _("Tiles"))
        field(frame, row, self._editor, _("Tiles"), is_wrong=bool(self._error), key="tiles")
        frame.paragraph(self._error, column, SMALL, frame.theme.danger)

    def draw(self, frame: Frame, box: Box, states: list[State], at: int) -> None:
        theme, solution = frame.theme, self.solution
        side = min((box.w - 2 * PAD) / 2, box.h - NAME.line - CAPTION - 2 * GAP)
        area = box.centred(2 * side + 2 * PAD, side + NAME.line + CAPTION + 2 * GAP)
        left, right = area.columns(2, 2 * PAD)
        state = states[min(at, len(states) - 1)]
        frame.text(_("The climb"), left.take_top(NAME.line, GAP), NAME)
        board = left.take_top(side, GAP)
        click, press = partial(self._click, board, state), partial(self._press, state)
        frame.add(Control(_("Board"), board, KEY, click=click, press_key=press))
        _tiles(frame, board, state, table(self.problem(state)))
        steps = _("Steps in all: {count}").format(count=f"{len(states) - 1:,}")
        frame.note(steps, left)
        frame.text("A*", right.take_top(NAME.line, GAP), NAME)
        found = solution.states if isinstance(solution, Solution) else states[:1]
        _tiles(frame, right.take_top(side, GAP), found[min(at, len(found) - 1)], [])
        if isinstance(solution, Solution):
            text = _("The shortest solution: {moves}. It expanded {count} states.")
            moves, count = length(len(found) - 1), words.short_number(solution.expanded)
            frame.note(text.format(moves=moves, count=count), right)
        elif solution is None:
            frame.note(_("Searching…"), right)
        else:
            frame.paragraph(words.cause(solution), right, SMALL, theme.danger)

    def _set_solution(self, solution: Solution | Exception) -> None:
        self.solution = solution

    def _type(self, text: str) -> None:
        try:
            self.begin(parse_tiles(text))
        except ArrangementError as error:
            self._error = words.cause(error)

    def _click(self, board: Box, state: State, point: Point) -> None:
        cells = [i for i, box in enumerate(board.grid(SIDE, SIDE, 0)) if box.collidepoint(point)]
        moves = {-SIDE: 0, SIDE: 1, -1: 2, 1: 3}
        if cells and (offset := cells[0] - state.index(0)) in moves:
            self._slide(state, moves[offset])

    def _press(self, state: State, key: int) -> bool:
        if key in _SLIDES:
            self._slide(state, _SLIDES[key])
        return key in _SLIDES

    def _slide(self, state: State, move: int) -> None:
        if (puzzle := self.problem(state)).neighbour_h(move) is not None:
            puzzle.play(move)
            self.begin(puzzle.state)


def _tiles(frame: Frame, box: Box, state: State, figures: list[list[int | None]]) -> None:
    """Draws the tiles, with those that are in their place in blue."""
    frame.fill(box, frame.theme.background)
    after = [h for row in figures for h in row]
    for cell, slot in enumerate(box.inset(GAP).grid(SIDE, SIDE, GAP * 0.75)):
        if tile := state[cell]:
            frame.fill(slot, FIRST if tile == cell + 1 else SECOND)
            frame.text(str(tile), slot, Style(slot.h * 0.42, bold=True), ON_SIDE, "centre")
            if after and after[cell] is not None:
                corner = slot.inset(4, 0).take_bottom(SMALL.line)
                frame.text(str(after[cell]), corner, SMALL, ON_SIDE, "right")
