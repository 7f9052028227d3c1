"""The tab in which a search or an engine follows the cursor."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from plyground.games import Outcome, Side
from plyground.games.ranks import RANKS
from plyground.games.scoring import Estimate
from plyground.models.choice import has_shipped_network
from plyground.play.analysis.analyzer import SEARCHES, Analyzer, lists_every_move
from plyground.play.analysis.estimates import estimate, peoples_choices
from plyground.players.engines import GTP
from plyground.search import Candidate, SearchResult
from plyground.system.latest_answer import LatestAnswer
from plyground.system.tasks import BackgroundTasks
from plyground.ui import words
from plyground.ui.boards.board import Marks
from plyground.ui.boards.overlay import Tag, tags_of
from plyground.ui.components.candidates import candidate_rows
from plyground.ui.components.engines_dialog import EnginesDialog
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Frame, Menu
from plyground.ui.kit.inputs import FORM_ROW, segments, slider_row
from plyground.ui.kit.menu import dropdown
from plyground.ui.kit.theme import GAP, NAME, SMALL
from plyground.ui.screens.study.tab import StudyTab

MAX_ROWS, MAX_ROWS_OF_ALL = 10, 40
MAX_COMMENT = 200
"""The most characters shown of a comment, so that the search stays in sight."""
MOVES, TERRITORY, PEOPLE = N_("Candidates"), N_("Territory"), N_("People")
MIN_SHARE, MAX_CHOICES = 0.02, 8
"""Which of people's choices are shown."""


@dataclass(eq=False)
class AnalysisTab(StudyTab):
    tasks: BackgroundTasks
    read_group: Callable[[int], object]

    def __post_init__(self) -> None:
        self.analyzer, self._search = Analyzer(self.tasks), self.position.game.default_search
        self._is_on, self._overlay, self._rank = True, MOVES, "5k"
        self._territory, self._choices = LatestAnswer[Estimate](), LatestAnswer[dict[int, float]]()
        self._pointed_at: Candidate | None = None

    @property
    def result(self) -> SearchResult | None:
        found = self.analyzer.result(self.position, self._analyst)
        return found if isinstance(found, SearchResult) and found.candidates else None

    @property
    def _analyst(self) -> str:
        return self.settings.current.analyst_for(self.position.game.name) or self._search

    @property
    def _question(self) -> object:
        return self.position.spec, self.position.key, self.position.moves, self._rank

    def update(self) -> bool:
        position, has_changed = self.position.copy(), False
        if self._is_on or position.to_move is None:
            has_changed = self.analyzer.update(position, self._analyst)
        if self._overlay == TERRITORY:
            has_changed |= self._territory.ask(self._question, lambda _task: estimate(position))
        elif self._overlay == PEOPLE and position.to_move:
            job = partial(peoples_choices, position, self._rank)
            has_changed |= self._choices.ask(self._question, lambda _task: job())
        return has_changed

    def hide(self) -> None:
        self.analyzer.stop()

    def choose(self, cell: int) -> None:
        is_group = self.position.game.scorer and any(self.position.cells()[cell : cell + 1])
        (self.read_group if is_group else self.play)(cell)

    def marks(self, record: Marks) -> Marks:
        search, side = self.result, self.position.to_move
        if self._pointed_at is not None:
            return Marks(line=(self._pointed_at.move, *self._pointed_at.line))
        if self._overlay == PEOPLE:
            choices = list((self._choices.to(self._question) or {}).items())[:MAX_CHOICES]
            shown = (
                (n, move, share) for n, (move, share) in enumerate(choices) if share >= MIN_SHARE
            )
            return replace(record, tags={move: Tag([f"{s:.0%}"], not n) for n, move, s in shown})
        if self._overlay == MOVES:
            tags = tags_of(search, lists_every_move(self.position)) if search else {}
            return replace(record, tags=tags)
        found = self._territory.to(self._question)
        if found and search and search.ownership and side:
            found = replace(found, ownership=tuple(side.sign * each for each in search.ownership))
        return Marks(estimate=found)

    def draw(self, frame: Frame, column: Box) -> None:
        row, self._pointed_at = column.take_top(FORM_ROW, GAP), None
        if self.position.game.scorer:
            names = (MOVES, TERRITORY, PEOPLE)[: 2 + has_shipped_network(self.position)]
            box, choose = row.take_right(row.w * 0.64, GAP), partial(setattr, self, "_overlay")
            self._draw_analyst(frame, row)
            segments(frame, box, "overlay", {n: _(n) for n in names}, self._overlay, choose)
        else:
            self._draw_analyst(frame, row)
        if self._overlay == PEOPLE:
            label, choose = _("Rank"), partial(setattr, self, "_rank")
            slider_row(
                frame, column, label, [*RANKS], self._rank, choose, words.rank(self._rank), "rank"
            )
        if comment := self.tree.node.comment:
            frame.paragraph(
                comment[:MAX_COMMENT] + "…" * (len(comment) > MAX_COMMENT), column, SMALL
            )
            column.take_top(GAP / 2)
        if (side := self.position.to_move) is None:
            self._draw_ending(frame, column)
        else:
            self._draw_search(frame, column, side)
        errors = self.analyzer.error, self._territory.error, self._choices.error
        for error in filter(None, errors):
            frame.paragraph(words.cause(error), column, SMALL, frame.theme.danger)
        if self.position.game.scorer and any(self.position.cells()):
            frame.note(_("Click a group to ask whether it is alive."), column)

    def _draw_analyst(self, frame: Frame, box: Box) -> None:
        is_engine = self._analyst not in SEARCHES
        name = self.settings.current.analyst if is_engine else _(words.PLAYER_NAMES[self._search])
        action = Action(name if self._is_on else _("Off"), self._open_analysts, key="analyst")
        dropdown(frame, box, action, is_set=True)

    def _draw_ending(self, frame: Frame, column: Box) -> None:
        text, end = _("Counting…"), self.analyzer.result(self.position, self._analyst)
        if isinstance(end, Outcome) and end.winner:
            text = _("{side} wins").format(side=self.view.side_name(end.winner))
            text += f" {self.view.margin_name(abs(end.margin))}" if end.margin else ""
        elif end is not None:
            text = _("A draw")
        frame.text(text, column.take_top(NAME.line), NAME)

    def _draw_search(self, frame: Frame, column: Box, side: Side) -> None:
        search, row = self.result, column.take_top(NAME.line)
        title = _("{side} to move").format(side=self.view.side_name(side))
        frame.text(title, row.take_left(min(frame.width(title, NAME), row.w), GAP), NAME)
        status = words.effort(search) if search else _("Thinking…") * self.analyzer.is_thinking
        while frame.width(status, SMALL) > row.w and " · " in status:
            status = status.rpartition(" · ")[0]
        frame.text(status, row, SMALL, frame.theme.muted, "right")
        if search is None:
            return
        count = MAX_ROWS_OF_ALL if lists_every_move(self.position) else MAX_ROWS

        def play(index: int) -> None:
            self.play(search.candidates[index].move)

        self._pointed_at = candidate_rows(frame, column, self.position, search, count, True, play)
        column.take_top(GAP / 2)
        frame.note(self._legend(search).format(side=self.view.side_name(side)), column)

    def _legend(self, search: SearchResult) -> str:
        if self._overlay == PEOPLE:
            return _("The board shows how many people of that rank would play each move.")
        if self._overlay == TERRITORY:
            return _("The larger a square on the board, the surer its owner.")
        if search.depth is not None:
            return _(
                "The figures are for {side}. ≈ is an estimate, ? nearly sure, and the rest exact."
            )
        return _("The figures are estimates for {side}. Point at a move to see its line.")

    def _open_analysts(self) -> None:
        def item(label: str, run: Callable[[], object], is_chosen: bool) -> Action:
            return Action(label, run, "check" if is_chosen else None)

        settings, now = self.settings.current, self._analyst if self._is_on else None
        actions = [
            item(_(words.PLAYER_NAMES[name]), partial(self._set, name, ""), name == now)
            for name in SEARCHES
        ]
        if self.position.game.name in GTP.analyzes:
            use = partial(self._set, self._search)
            chosen = settings.analyst if self._is_on else None
            actions += [item(name, partial(use, name), name == chosen) for name in settings.engines]
            manage = partial(self.popups.open, EnginesDialog(self.settings, use))
            actions.append(Action(_("Engines…"), manage, "settings"))
        self.popups.open(Menu("analyst", [*actions, item(_("Off"), self._turn_off, not now)]))

    def _set(self, search: str, engine: str) -> None:
        self._is_on, self._search = True, search
        self.popups.close_all()
        self.analyzer.stop()
        if self.position.game.name in GTP.analyzes:
            self.settings.change(analyst=engine)

    def _turn_off(self) -> None:
        self._is_on = False
        self.analyzer.close()
