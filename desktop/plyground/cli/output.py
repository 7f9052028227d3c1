"""Prints results on standard output, and warnings and progress on standard error.

Rich is imported where it is used, so that `play` and `show` do not wait for it.
"""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from plyground.errors import printable

if TYPE_CHECKING:
    from rich.console import Console


def print_json(**fields: object) -> None:
    print(json.dumps(fields, allow_nan=False))


def warn(message: str) -> None:
    print("plyground:", printable(message), file=sys.stderr)


def warn_of_forfeits(faults: Mapping[str, int]) -> None:
    for fault, count in faults.items():
        warn(f"{count} forfeited: {fault}")


def print_table(headers: Sequence[str], rows: Iterable[Sequence[str]], *, text: set[str]) -> None:
    """Prints a table. Columns are right-aligned, except those whose header is in `text`."""
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for header in headers:
        table.add_column(header, justify="left" if header in text else "right")
    for row in rows:
        table.add_row(*row)
    _console().print(table)


@contextmanager
def progress_bar(
    total: float | None, persist: bool = True
) -> Iterator[Callable[[str, float], None]]:
    """Shows a bar, and yields a function that updates its caption and the amount done.

    With `persist` the finished bar stays, in a log too. One with no total pulses and goes.
    """
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    console, persist = _console(stderr=True), persist and total is not None
    with Progress(
        BarColumn(bar_width=20),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
        console=console,
        transient=not persist,
        disable=not (persist or console.is_interactive),
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda caption, done: bar.update(task, description=caption, completed=done)


def _console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
