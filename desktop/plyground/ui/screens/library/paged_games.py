"""The visible part of the library, read a page at a time in the background."""

from collections.abc import Callable
from pathlib import Path

from plyground.records.library.filters import Filter
from plyground.records.library.store import Entry, Library
from plyground.system.tasks import BackgroundTasks

PAGE = 120
MAX_PAGES = 12
CHECK_SECONDS = 1.0
"""The time between checks of whether anything has written to the library."""

Pages = dict[int, list[Entry]]


class PagedGames:
    """A cache of the games that match a filter. It keeps the old list until the new one comes."""

    def __init__(self, folder: Path) -> None:
        self._library, self._tasks = Library(folder), BackgroundTasks()
        self._pages: Pages = {}
        self._shown = range(0)
        self._is_stale = True
        self._stamp: object = None
        self._next_check = 0.0
        self.filter = Filter()
        self.total: int | None = None
        self.problem: Exception | None = None

    @property
    def is_settled(self) -> bool:
        return not (self._is_stale or self._tasks.busy)

    def choose(self, wanted: Filter) -> None:
        self.filter, self._shown = wanted, range(0)
        self.refresh()

    def refresh(self) -> None:
        self._is_stale = True
        self._tasks.cancel()

    def set_visible(self, indices: range) -> None:
        """Notes the games in view. Pages around them are read too, to be ready for scrolling."""
        first, last = max(indices.start - PAGE // 2, 0), indices.stop + PAGE // 2
        self._shown = range(first // PAGE, min(last, self.total or 0) // PAGE + 1)

    def entry(self, index: int) -> Entry | None:
        page, place = divmod(index, PAGE)
        entries = self._pages.get(page, ())
        return entries[place] if place < len(entries) else None

    def update(self, now: float) -> bool:
        changed = self._tasks.poll()
        if self._tasks.busy:
            return changed
        if now >= self._next_check:
            self._next_check, stamp = now + CHECK_SECONDS, self._library.database.stamp()
            self._is_stale |= stamp != self._stamp or self.problem is not None
            self._stamp = stamp
        if self._is_stale:
            self._is_stale = False
            self._fetch(self._replace, sorted({0, *self._shown}))
        elif not self.problem and (missing := [p for p in self._shown if p not in self._pages]):
            self._fetch(self._add, missing)
        return changed

    def _fetch(self, then: Callable[[tuple[Pages, int]], None], pages: list[int]) -> None:
        """Reads pages in the background. The first page comes with the count of all games."""
        wanted = self.filter

        def job(_task: object) -> tuple[Pages, int]:
            found, total = {}, 0
            with self._library as library:
                for page in pages:
                    if page:
                        found[page] = list(library.find(wanted, PAGE, page * PAGE))
                    else:
                        found[0], total = library.first_page(wanted, PAGE)
            return found, total

        self._tasks.start(job, then, self._fail, replace=True)

    def _replace(self, answer: tuple[Pages, int]) -> None:
        (self._pages, self.total), self.problem = answer, None

    def _add(self, answer: tuple[Pages, int]) -> None:
        self._pages |= answer[0]
        if len(self._pages) > MAX_PAGES:
            self._pages = {page: self._pages[page] for page in self._shown if page in self._pages}

    def _fail(self, error: Exception) -> None:
        self._pages, self.total, self.problem = {}, 0, error
