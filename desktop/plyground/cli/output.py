"""Results on standard output and progress on standard error.

Rich is imported where it is used, so that `play` and `show` do not wait for it.
"""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console


def print_json(**fields: object) -> None:
    print(json.dumps(fields, allow_nan=False))


def complain(message: str) -> None:
    print("plyground:", message, file=sys.stderr)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[str]], *, text: set[str]) -> None:
    """Columns hold numbers and are set right, except those whose header is in `text`."""
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for header in headers:
        table.add_column(header, justify="left" if header in text else "right")
    for row in rows:
        table.add_row(*row)
    _console().print(table)


@contextmanager
def progress_bar(total: int | None, stays: bool = True) -> Iterator[Callable[[str, int], None]]:
    """Yields a function that takes a caption and the steps done. With no total, the bar pulses.

    A bar that `stays` when it ends is written to a log too. One with no total never does.
    """
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    console, stays = _console(stderr=True), stays and total is not None
    with Progress(
        BarColumn(bar_width=20),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
        console=console,
        transient=not stays,
        disable=not (stays or console.is_interactive),
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda caption, done: bar.update(task, description=caption, completed=done)


def _console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
