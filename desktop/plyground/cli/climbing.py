"""The commands of the hill-climbing lab."""

import io
import itertools
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import typer

from plyground.cli.command import subcommands
from plyground.cli.options import Json, OptionGroup, Seed, count, option
from plyground.cli.output import Report, progress_bar
from plyground.climbing import puzzle as tiles
from plyground.climbing import queens as boards
from plyground.climbing.landscape import HEIGHTS
from plyground.climbing.methods import GREEDY_FROM, MAX_SCANNED, Method
from plyground.climbing.problem import MAX_QUEENS, Landscape, Problem, Puzzle, Queens, Rng
from plyground.climbing.trials import trials
from plyground.errors import PlygroundError
from plyground.system.files import check_writable, write_file
from plyground.system.tasks import run_task

DEFAULT_QUEENS = 8
DEFAULT_RUNS = 1000
MAX_RUNS, MAX_SIDEWAYS = 100_000_000, 10_000
SIDEWAYS_HELP = "Level moves in a row that may be made."
ROWS_HELP = 'Each column\'s row from the top: "5 6 7 ...".'


@dataclass
class _Climbs:
    """The options that all three problems share, and the climbs that they ask for."""

    method: Annotated[Method, typer.Option("--method")] = Method.STEEPEST
    runs: Annotated[int | None, count(MAX_RUNS, "How many climbs.")] = None
    sideways: Annotated[int, count(MAX_SIDEWAYS, SIDEWAYS_HELP, least=0)] = 0
    seed: Seed = None
    as_json: Json = False

    def check(self, is_queens: bool = False) -> None:
        if self.method is Method.MIN_CONFLICTS and not is_queens:
            raise PlygroundError(f"{self.method} is for the queens")
        if self.sideways and not self.method.goes_sideways:
            raise PlygroundError(f"--sideways is for steepest and restart, not for {self.method}")

    def run(self, problem: Problem, start: Sequence[int] | None, about: Report) -> None:
        """Runs the climbs and prints the result, with what `about` says of the start."""
        method, rng = self.method, Rng(self.seed)
        is_large = isinstance(problem, Queens) and problem.size >= GREEDY_FROM
        runs = self.runs or (1 if is_large else DEFAULT_RUNS)
        if not self.as_json:
            about.print(as_json=False)
        with progress_bar(None):
            started = time.perf_counter()
            found = run_task(lambda _task: trials(problem, method, runs, rng, self.sideways, start))
            seconds = time.perf_counter() - started
        lines = [f"{method}: {found.success_rate:.1%} of {runs:,} solved in {seconds:.3f} s"]
        for label, steps in (("success", found.steps_success), ("failure", found.steps_failure)):
            if steps is not None:
                lines.append(f"{steps:,.2f} steps to a {label}")
        if method is Method.RESTART:
            lines.append(f"{found.climbs:,.2f} climbs to a run")
        Report(*lines, **found._asdict(), seconds=seconds, **about.fields).print(self.as_json)


Climbs = Annotated[_Climbs, OptionGroup(_Climbs)]


def queens(
    climbs: Climbs,
    n: Annotated[int | None, count(MAX_QUEENS, "Queens.", "--n")] = None,
    start: Annotated[str | None, option("ROWS", ROWS_HELP)] = None,
    out: Annotated[Path | None, option("FILE", "Write the rows at the last climb's end.")] = None,
) -> None:
    """Place N queens so that none attacks another."""
    rows = None if start is None else boards.parse_rows(start)
    if rows is not None and n not in (None, len(rows)):
        raise PlygroundError(f"--start has {len(rows)} queens, but --n is {n}")
    n = n or (len(rows) if rows else DEFAULT_QUEENS)
    if n > MAX_SCANNED and (rows or climbs.method is not Method.MIN_CONFLICTS):
        needs = "--method min-conflicts, and no --start"
        raise PlygroundError(f"over {MAX_SCANNED} queens need {needs}")
    if out is not None:
        check_writable(out)
    climbs.check(is_queens=True)
    problem, about = Queens(n), Report()
    if rows is not None:
        problem.set_state(rows)
        about = _start_report(problem.h, boards.table(problem), "Q")
    climbs.run(problem, rows, about)
    if out is not None:
        (text := io.BytesIO()).writelines(b"%d\n" % (row + 1) for row in problem.state)
        write_file(out, text.getvalue())


def puzzle(
    climbs: Climbs,
    heuristic: Annotated[Literal["manhattan", "misplaced"], typer.Option()] = "manhattan",
    start: Annotated[str | None, option("TILES", "Row by row, with 0 for the gap.")] = None,
) -> None:
    """Slide the 8-puzzle's tiles into order, with the gap last."""
    state = None if start is None else tiles.parse_tiles(start)
    is_manhattan = heuristic == "manhattan"
    climbs.check()
    problem, about = Puzzle(is_manhattan), Report()
    if state is not None:
        states, expanded = tiles.a_star(state, is_manhattan)
        slid = [after[before.index(0)] for before, after in itertools.pairwise(states)]
        problem.set_state(state)
        about = _start_report(problem.h, tiles.table(problem), ".")
        summary = f"A* expands {expanded:,} states, and needs {len(slid)} moves:"
        about.lines.append(" ".join([summary, *map(str, slid)]))
        about.fields["solution"] = slid
    climbs.run(problem, state, about)


def landscape(climbs: Climbs) -> None:
    """Find the highest point of the lab's range of hills."""
    climbs.check()
    climbs.run(Landscape(HEIGHTS), None, Report())


def _start_report(h: int, table: list[list[int | None]], blank: str) -> Report:
    width = max(len(str(each or 0)) for row in table for each in row)
    rows = (" ".join(f"{blank if x is None else x:>{width}}" for x in row) for row in table)
    return Report(f"h = {h}, and after each move:\n", *rows, "", h=h, table=table)


climb = subcommands("Climb hills: local search on three problems.", queens, puzzle, landscape)
