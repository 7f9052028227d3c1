"""The commands of the hill-climbing lab."""

import io
import itertools
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer

from plyground.cli.options import Json, Seed
from plyground.cli.output import print_json, progress_bar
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

climb = typer.Typer(help="Climb hills: local search on three problems.")
MethodOption = Annotated[Method, typer.Option("--method")]
Runs = Annotated[
    int | None, typer.Option(min=1, max=MAX_RUNS, metavar="N", help="How many climbs.")
]
Sideways = Annotated[
    int,
    typer.Option(
        min=0, max=MAX_SIDEWAYS, metavar="N", help="Level moves in a row that may be made."
    ),
]


@climb.command()
def queens(
    n: Annotated[
        int | None, typer.Option("--n", min=1, max=MAX_QUEENS, metavar="N", help="Queens.")
    ] = None,
    method: MethodOption = Method.STEEPEST,
    runs: Runs = None,
    sideways: Sideways = 0,
    start: Annotated[
        str | None,
        typer.Option(metavar="ROWS", help='Each column\'s row from the top: "5 6 7 ...".'),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the rows at the last climb's end.")
    ] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Place N queens so that none attacks another."""
    rows = None if start is None else boards.parse_rows(start)
    if rows is not None and n not in (None, len(rows)):
        raise PlygroundError(f"--start has {len(rows)} queens, but --n is {n}")
    n = n or (len(rows) if rows else DEFAULT_QUEENS)
    if n > MAX_SCANNED and (rows or method is not Method.MIN_CONFLICTS):
        raise PlygroundError(
            f"over {MAX_SCANNED} queens need --method min-conflicts, and no --start"
        )
    if out is not None:
        check_writable(out)
    _check(method, sideways, is_queens=True)
    problem, json_fields = Queens(n), dict[str, object]()
    if rows is not None:
        problem.set_state(rows)
        json_fields = {"h": problem.h, "table": (table := boards.table(problem))}
        if not as_json:
            _print_start(problem.h, table, "Q")
    runs = runs or (DEFAULT_RUNS if n < GREEDY_FROM else 1)
    _climb(problem, method, runs, sideways, rows, seed, json_fields if as_json else None)
    if out is not None:
        (text := io.BytesIO()).writelines(b"%d\n" % (row + 1) for row in problem.state)
        write_file(out, text.getvalue())


@climb.command()
def puzzle(
    heuristic: Annotated[Literal["manhattan", "misplaced"], typer.Option()] = "manhattan",
    method: MethodOption = Method.STEEPEST,
    runs: Runs = None,
    sideways: Sideways = 0,
    start: Annotated[
        str | None, typer.Option(metavar="TILES", help="Row by row, with 0 for the gap.")
    ] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Slide the 8-puzzle's tiles into order, with the gap last."""
    state = None if start is None else tiles.parse_tiles(start)
    is_manhattan = heuristic == "manhattan"
    _check(method, sideways)
    problem, json_fields = Puzzle(is_manhattan), dict[str, object]()
    if state is not None:
        states, expanded = tiles.a_star(state, is_manhattan)
        slid = [after[before.index(0)] for before, after in itertools.pairwise(states)]
        problem.set_state(state)
        json_fields = {"h": problem.h, "table": (table := tiles.table(problem)), "solution": slid}
        if not as_json:
            _print_start(problem.h, table, ".")
            print(f"A* expands {expanded:,} states, and needs {len(slid)} moves:", *slid)
    _climb(
        problem,
        method,
        runs or DEFAULT_RUNS,
        sideways,
        state,
        seed,
        json_fields if as_json else None,
    )


@climb.command()
def landscape(
    method: MethodOption = Method.STEEPEST,
    runs: Runs = None,
    sideways: Sideways = 0,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Find the highest point of the lab's range of hills."""
    _check(method, sideways)
    json_fields: dict[str, object] | None = {} if as_json else None
    _climb(Landscape(HEIGHTS), method, runs or DEFAULT_RUNS, sideways, None, seed, json_fields)


def _check(method: Method, sideways: int, is_queens: bool = False) -> None:
    if method is Method.MIN_CONFLICTS and not is_queens:
        raise PlygroundError(f"{method} is for the queens")
    if sideways and not method.goes_sideways:
        raise PlygroundError(f"--sideways is for steepest and restart, not for {method}")


def _climb(
    problem: Problem,
    method: Method,
    runs: int,
    sideways: int,
    start: Sequence[int] | None,
    seed: int | None,
    json_fields: dict[str, object] | None,
) -> None:
    """Runs the climbs and prints the result, as JSON with `json_fields` if those are given."""
    with progress_bar(None):
        started = time.perf_counter()
        found = run_task(lambda _task: trials(problem, method, runs, Rng(seed), sideways, start))
        seconds = time.perf_counter() - started
    if json_fields is not None:
        print_json(**found._asdict(), seconds=seconds, **json_fields)
        return
    print(f"{method}: {found.success_rate:.1%} of {runs:,} solved in {seconds:.3f} s")
    for label, steps in (("success", found.steps_success), ("failure", found.steps_failure)):
        if steps is not None:
            print(f"{steps:,.2f} steps to a {label}")
    if method is Method.RESTART:
        print(f"{found.climbs:,.2f} climbs to a run")


def _print_start(h: int, table: list[list[int | None]], blank: str) -> None:
    width = max(len(str(each or 0)) for row in table for each in row)
    print(f"h = {h}, and after each move:\n")
    for row in table:
        print(*(f"{blank if each is None else each:>{width}}" for each in row))
    print()
