"""Prints results on standard output, and warnings and progress on standard error.

Rich is imported where it is used, so that `play` and `show` do not wait for it.
"""

import json
import sys
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from plyground.errors import printable, shorten

if TYPE_CHECKING:
    from rich.console import Console


MAX_WIDTH = 1000
"""That of a table in a file or a pipe, where rows are not folded."""


class Table(NamedTuple):
    """A table in a report. Columns are right-aligned, except those whose header is in `text`."""

    headers: Sequence[str]
    rows: Iterable[Sequence[str]]
    text: Container[str] = ()


class Report:
    """A command's result in both its forms: lines and tables, and the fields of `--json`."""

    def __init__(self, *lines: str | Table, **fields: object) -> None:
        self.lines, self.fields, self.status = list(lines), fields, 0

    def print(self, as_json: bool) -> int:
        """Prints one of the forms, and returns the command's exit status."""
        for line in [json.dumps(self.fields, allow_nan=False)] if as_json else self.lines:
            if isinstance(line, Table):
                _print_table(line)
            else:
                print(line)
        return self.status


def warn(message: str) -> None:
    print("plyground:", printable(shorten(message)), file=sys.stderr)


def _print_table(table: Table) -> None:
    import rich.table

    drawn = rich.table.Table(box=None, pad_edge=False)
    for header in table.headers:
        drawn.add_column(
            header, justify="left" if header in table.text else "right", overflow="fold"
        )
    for row in table.rows:
        drawn.add_row(*row)
    console = _console()
    if not console.is_terminal:
        console.width = MAX_WIDTH
    console.print(drawn)


@contextmanager
def progress_bar(
    total: float | None, persist: bool = True
) -> Iterator[Callable[[str, float], None]]:
    """Shows a bar, and yields a function that updates its caption and the amount done.

    With `persist` the finished bar stays, in a log too. One with no total pulses and goes.
    """
    console, persist = _console(stderr=True), persist and total is not None
    if not (persist or console.is_interactive):
        yield lambda caption, done: None
        return
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    with Progress(
        BarColumn(bar_width=20),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
        console=console,
        transient=not persist,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda caption, done: bar.update(task, description=caption, completed=done)


def _console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
