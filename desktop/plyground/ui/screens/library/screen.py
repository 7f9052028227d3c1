"""The library's screen: the filters, the list, and importing, exporting and deleting."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

import pygame

from plyground.play.analysis.stored_reviews import MAX_QUEUED, ReviewQueue
from plyground.records.library.filters import Filter, Origin
from plyground.records.library.store import Entry, HeadToHead, Library, StoredGame
from plyground.records.reading import read_one
from plyground.system.tasks import BackgroundTasks
from plyground.ui import routes, words
from plyground.ui.components.base_screen import BaseScreen, page_of
from plyground.ui.i18n import N_, _
from plyground.ui.kit import Action, Box, Frame, Menu
from plyground.ui.kit.buttons import button, button_width, icon_button
from plyground.ui.kit.controls import chord
from plyground.ui.kit.theme import BODY, CONTROL, GAP, HEADING, MARGIN, PAD, SMALL
from plyground.ui.platform.system_dialogs import DialogKind
from plyground.ui.screens.library import filters, rows
from plyground.ui.screens.library.head_to_head import HeadToHeadDialog
from plyground.ui.screens.library.paged_games import PagedGames
from plyground.ui.services.exporter import Exporter
from plyground.ui.services.importer import Importer, ProblemsDialog, import_summary
from plyground.ui.services.launcher import GameLauncher

T = TypeVar("T")

WIDEST = 1640
BANNER = 52
TRACK = 5
NOTICE = 520


@dataclass(eq=False)
class LibraryScreen(BaseScreen):
    folder: Path
    launcher: GameLauncher
    importer: Importer
    exporter: Exporter
    tasks: BackgroundTasks

    def __post_init__(self) -> None:
        self.pages = PagedGames(self.folder)
        self._reviews = ReviewQueue(
            self.folder,
            self.tasks,
            lambda game: self.settings.current.analyst_for(game),
            partial(self.popups.show_error, N_("Review")),
        )
        self._list = rows.GameList(
            self.pages, self._open, lambda e: self.delete(e.id), lambda e: self._reviews.add([e.id])
        )
        self.bar = filters.FilterBar(self.popups, lambda: self.pages.filter, self._choose)
        self._deletions: list[tuple[float, int]] = []
        self._shows_deletion = self._was_importing = self._wants_search = False

    def apply(self, route: routes.Library) -> None:
        """Applies a route's filter or deletion, also while the screen is already on top."""
        if route.filter is not None:
            self.bar.set(route.filter)
        if route.delete is not None:
            self.delete(route.delete)
        self.pages.refresh()

    def leave(self) -> None:
        self.pages.refresh()  # It cancels the fetch, and only `update` starts another.

    def update(self, now: float) -> bool:
        if self._was_importing and not self.importer.is_running:
            self.pages.refresh()
        self._was_importing = self.importer.is_running
        return self.pages.update(now)

    def press_key(self, key: int) -> bool:
        if key == chord(pygame.K_f):
            self._wants_search = True
        elif key == pygame.K_z and self._deletions:
            self._restore()
        else:
            return False
        return True

    def delete(self, wanted: Filter | int) -> None:
        def is_study_of_it(route: routes.Route) -> bool:
            stored = route.stored if isinstance(route, routes.Study) else None
            return stored is not None and (isinstance(wanted, Filter) or stored.slot.id == wanted)

        def done(deletion: tuple[float, int]) -> None:
            self._deletions.append(deletion)
            self._shows_deletion = True
            self.navigator.discard(is_study_of_it)
            self._follow_deletions()

        self._query(lambda library: library.delete(wanted), done)

    def draw(self, frame: Frame) -> None:
        if self._wants_search:
            frame.controls.focus, self._wants_search = filters.SEARCH, False
        header, page = page_of(frame, WIDEST)
        page.h += MARGIN - PAD
        self.bar.draw(frame, page)
        self._summary(frame, page.take_top(CONTROL, GAP / 2))
        if self._shows_deletion and self._deletions:
            self._deletion(frame, page.take_bottom(BANNER, GAP))
        if self.importer.stats is not None:
            self._import(frame, page.take_bottom(BANNER, GAP))
        if self._reviews.waiting or self._reviews.done or self._reviews.skipped:
            self._review_progress(frame, page.take_bottom(BANNER, GAP))
        if self.pages.total:
            self._list.draw(frame, page)
        elif self.pages.total == 0:
            self._empty_notice(frame, page)
        strip = self.draw_header(frame, header, _("Library"))
        for action in (
            Action(_("Import"), self._import_menu, "download", primary=True, key="import"),
            Action(_("Your record"), self._show_record, "trophy"),
        ):
            width = button_width(frame, action)
            button(frame, strip.take_right(width, GAP).centred(width, CONTROL), action)

    def _summary(self, frame: Frame, row: Box) -> None:
        total, wanted = self.pages.total, self.pages.filter
        is_ready, export = bool(total), partial(self.exporter.save_library, wanted)
        for action in (
            Action(_("Delete these games"), self._confirm, "trash-2", is_ready, key="delete all"),
            Action(_("Export these games"), export, "upload", is_ready),
            Action(_("Review these games"), self._review_all, "chart-line", is_ready),
        ):
            icon_button(frame, row.take_right(CONTROL), action)
        if total is not None and self.pages.problem is None:
            text = words.games(total)
            frame.text(text, row.take_left(frame.width(text), PAD), BODY, frame.theme.muted)
        if wanted != Filter():
            clear = Action(_("Show all"), partial(self.bar.set, Filter()), "x")
            button(frame, row.take_left(button_width(frame, clear)).inset(0, GAP / 2), clear)

    def _empty_notice(self, frame: Frame, page: Box) -> None:
        icon, title = "search", _("No game matches")
        text = ""
        if (problem := self.pages.problem) is not None:
            icon, title = "triangle-alert", _("The library cannot be read")
            text = words.cause(problem)
        elif self.pages.filter == Filter():
            icon, title = "library", _("No games yet")
            text = _(
                "Every game that you play or watch is kept here. To add your own records, "
                "drop files, folders or archives on the window, or paste a game."
            )
        lines = frame.lines(text, NOTICE)
        column = page.centred(NOTICE, 2 * CONTROL + HEADING.line + len(lines) * BODY.line)
        frame.icon(icon, column.take_top(CONTROL, PAD).center, frame.theme.muted, CONTROL)
        frame.text(title, column.take_top(HEADING.line, GAP), HEADING, align="centre")
        for line in lines:
            frame.text(line, column.take_top(BODY.line), BODY, frame.theme.muted, "centre")

    def _banner(self, frame: Frame, box: Box, icon: str, actions: list[Action]) -> Box:
        """Draws a banner, and returns the room between its icon and its buttons."""
        frame.panel(box)
        row = box.inset(GAP)
        for action in actions:
            button(frame, row.take_right(button_width(frame, action), GAP), action)
        frame.icon(icon, row.take_left(row.h, GAP).center, frame.theme.accent)
        return row

    def _import(self, frame: Frame, box: Box) -> None:
        importer, stats = self.importer, self.importer.stats
        assert stats is not None
        if importer.is_running:
            actions = [Action(_("Cancel"), importer.cancel, key="import end")]
        else:
            actions = [Action(_("Close"), importer.dismiss, key="import end")]
        if stats.failed or stats.notes.kinds():
            label = _("See why") if stats.failed else _("See notes")
            actions.append(Action(label, partial(self.popups.open, ProblemsDialog(stats))))
        if importer.files_with_charset and not importer.is_running:
            actions.append(importer.charset_action(importer.files_with_charset))
        row = self._banner(frame, box, "download", actions)
        if importer.is_running:
            track = row.take_right(row.w * 0.35, PAD).inset(GAP, (row.h - TRACK) / 2)
            frame.fill(track, frame.theme.raised)
            frame.fill(track.take_left(track.w * importer.progress), frame.theme.accent)
        state = _("Cancelled") if importer.was_cancelled else _("Importing…") * importer.is_running
        frame.text(" · ".join(filter(None, (state, import_summary(stats)))), row, SMALL)

    def _review_progress(self, frame: Frame, box: Box) -> None:
        queue = self._reviews
        parts = {
            _("Reviewed: {games}"): queue.done,
            _("To review: {games}"): len(queue.waiting),
            _("Too short or too long: {games}"): queue.skipped,
        }
        text = " · ".join(each.format(games=words.games(n)) for each, n in parts.items() if n)
        end = Action(_("Cancel") if queue.waiting else _("Close"), queue.cancel, key="reviews end")
        frame.text(text, self._banner(frame, box, "chart-line", [end]), SMALL)

    def _review_all(self) -> None:
        if (self.pages.total or 0) > MAX_QUEUED:
            self.popups.toast(
                _("Only the newest {games} are queued.").format(games=words.games(MAX_QUEUED))
            )
        self._query(
            partial(Library.ids, wanted=self.pages.filter, limit=MAX_QUEUED), self._reviews.add
        )

    def _deletion(self, frame: Frame, box: Box) -> None:
        actions = [
            Action(_("Close"), self._hide_deletion, key="deletion end"),
            Action(_("Undo deleting"), self._restore, "undo-2"),
        ]
        text = _("Deleted: {games}").format(games=words.games(self._deletions[-1][1]))
        frame.text(text, self._banner(frame, box, "trash-2", actions), SMALL)

    def _confirm(self) -> None:
        label = _("Delete {games}").format(games=words.games(self.pages.total or 0))
        delete = Action(label, partial(self.delete, self.pages.filter), "trash-2")
        self.popups.open(Menu("delete all", [delete, Action(_("Keep them"), lambda: None, "x")]))

    def _hide_deletion(self) -> None:
        self._shows_deletion = False

    def _restore(self) -> None:
        receipt, _count = deletion = self._deletions.pop()

        def fail(error: Exception) -> None:
            self._deletions.append(deletion)
            self.popups.show_error(N_("Library"), error)

        restore = partial(Library.restore, deletion=receipt)
        self._query(restore, lambda _none: self._follow_deletions(), fail)

    def _follow_deletions(self) -> None:
        self.launcher.follow_deletions()
        self.pages.refresh()

    def _choose(self, wanted: Filter) -> None:
        self.pages.choose(wanted)
        self._list.rewind()

    def _import_menu(self) -> None:
        importer = self.importer
        actions = [
            Action(_("Files or archives…"), importer.browse, "file"),
            Action(_("A folder…"), partial(importer.browse, DialogKind.FOLDER), "folder"),
            Action(_("Files in another charset…"), importer.browse_in_charset, "languages"),
            Action(_("Paste a game"), importer.paste, "clipboard-paste"),
        ]
        self.popups.open(Menu("import", actions))

    def _show_record(self) -> None:
        def choose(score: HeadToHead) -> None:
            self.popups.close()
            self.bar.set(Filter(game=score.kind, player=score.opponent, origin=Origin.PLAYED))

        def show(scores: list[HeadToHead]) -> None:
            self.popups.open(HeadToHeadDialog(scores, choose))

        self._query(partial(Library.head_to_head, profile=self.launcher.sessions.profile.id), show)

    def _open(self, entry: Entry) -> None:
        def show(stored: StoredGame | None) -> None:
            if stored is not None and self.navigator.screen is self:
                origin = stored, entry.is_own, entry.has_specs
                self.navigator.push(routes.Study(read_one(stored.text), "", None, *origin))

        self._query(lambda library: library.load(entry.id), show)

    def _query(
        self,
        query: Callable[[Library], T],
        then: Callable[[T], object],
        on_error: Callable[[Exception], object] | None = None,
    ) -> None:
        def job(_task: object) -> T:
            with Library(self.folder) as library:
                return query(library)

        self.tasks.start(job, then, on_error or partial(self.popups.show_error, N_("Library")))
