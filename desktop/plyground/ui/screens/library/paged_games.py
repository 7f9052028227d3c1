"""The part of the library that is on screen, fetched a page at a time off the window's thread."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from plyground.records.errors import LibraryError
from plyground.records.library.filters import Filter
from plyground.records.library.store import Entry, Library
from plyground.system.tasks import BackgroundTasks

PAGE = 120
MOST_PAGES = 12
LOOK_AGAIN = 1.0
"""Seconds between looks at whether anything has written to the library."""

Pages = dict[int, list[Entry]]


class PagedGames:
    """It goes on showing the old list until the new one has come."""

    def __init__(self, folder: Path) -> None:
        self._library, self._worker = Library(folder), BackgroundTasks()
        self._pages: Pages = {}
        self._shown = range(0)
        self._is_stale = True
        self._stamp: object = None
        self._look_at = 0.0
        self.filter = Filter()
        self.total: int | None = None
        self.problem: Exception | None = None

    @property
    def is_settled(self) -> bool:
        return not (self._is_stale or self._worker.busy)

    def choose(self, wanted: Filter) -> None:
        self.filter, self._shown = wanted, range(0)
        self.refresh()

    def refresh(self) -> None:
        self._is_stale = True
        self._worker.cancel()

    def look_at(self, indices: range) -> None:
        """The pages around these are fetched too, so that scrolling finds them ready."""
        first, last = max(indices.start - PAGE // 2, 0), indices.stop + PAGE // 2
        self._shown = range(first // PAGE, min(last, self.total or 0) // PAGE + 1)

    def entry(self, index: int) -> Entry | None:
        page, place = divmod(index, PAGE)
        entries = self._pages.get(page, ())
        return entries[place] if place < len(entries) else None

    def update(self, now: float) -> bool:
        changed = self._worker.poll()
        if self._worker.busy:
            return changed
        if now >= self._look_at:
            self._look_at, stamp = now + LOOK_AGAIN, self._library.database.stamp()
            self._is_stale |= stamp != self._stamp or self.problem is not None
            self._stamp = stamp
        if self._is_stale:
            self._is_stale = False
            self._fetch(self._replace, [page for page in self._shown if page], with_total=True)
        elif not self.problem and (missing := [p for p in self._shown if p not in self._pages]):
            self._fetch(self._add, missing, with_total=False)
        return changed

    def _fetch(self, then: Callable[[Any], None], pages: list[int], with_total: bool) -> None:
        wanted = self.filter

        def job(_task: object) -> tuple[Pages, int] | LibraryError:
            found, total = {}, 0
            try:
                with self._library as library:
                    if with_total:
                        found[0], total = library.first_page(wanted, PAGE)
                    for page in pages:
                        found[page] = list(library.find(wanted, PAGE, page * PAGE))
            except LibraryError as error:
                return error
            return found, total

        def answer(result: tuple[Pages, int] | LibraryError) -> None:
            if isinstance(result, LibraryError):
                self._fail(result)
            else:
                then(result)

        self._worker.start(job, answer, self._fail, replace=True)

    def _replace(self, answer: tuple[Pages, int]) -> None:
        (self._pages, self.total), self.problem = answer, None

    def _add(self, answer: tuple[Pages, int]) -> None:
        self._pages |= answer[0]
        if len(self._pages) > MOST_PAGES:
            self._pages = {
                page: found for page, found in self._pages.items() if page in self._shown
            }

    def _fail(self, error: Exception) -> None:
        self._pages, self.total, self.problem = {}, 0, error
