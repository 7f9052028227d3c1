"""The `sweep` command, which varies the keys of a spec."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from plyground.cli.options import Game, Json, Scheduler, Seed, Workers, argument, count, option
from plyground.cli.output import Report, Table, progress_bar, warn
from plyground.cli.workers import open_pool
from plyground.errors import PlygroundError, printable
from plyground.games import new_game
from plyground.play.game_loop import Result
from plyground.play.matches.series import MAX_GAMES
from plyground.play.matches.sweep import Sweep, as_csv
from plyground.system.files import check_writable, write_file
from plyground.system.pool import thread_pool

PATTERN_HELP = 'A player with values in braces, as in "mcts:sims=400,c={0.2,1,5}".'
PLOTS = (".svg", ".png")


def sweep(
    game: Game,
    pattern: Annotated[str, argument("PLAYER", PATTERN_HELP)],
    against: Annotated[list[str], option("PLAYER", "An opponent. Give it once for each.")],
    games: Annotated[int, count(MAX_GAMES, "For each player and opponent.")] = 100,
    out: Annotated[Path | None, option("FILE", "Write the table there too.", "--csv")] = None,
    plot: Annotated[Path | None, option("FILE", "Draw the scores, as .svg or .png.")] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Play each variant of a player against the same opponents, and compare them."""
    if plot and plot.suffix.lower() not in PLOTS:
        raise PlygroundError(printable(f"{plot} must end in {' or '.join(PLOTS)}"))
    for path in filter(None, (out, plot)):
        check_writable(path)
    run, faults = Sweep(new_game(game), pattern, against, games, seed), Counter[str]()
    with open_pool(thread_pool, workers, scheduler) as pool, progress_bar(run.size) as update:

        def on_game(result: Result) -> None:
            faults.update(filter(None, [result.fault]))
            update(f"{run.played}/{run.size} games", run.played)

        run.play(pool, on_game)
    for fault, number in faults.items():
        warn(f"{number} forfeited: {fault}")
    rows: list[dict[str, Any]] = [row.fields() for row in run.rows]
    lines = [
        (
            *(printable(row[key]) for key in ("player", "against")),
            f"{row['score']:.1%}",
            "{:.0%} to {:.0%}".format(*row["interval"]),
            f"{row['nodes']:,.0f}",
            f"{1000 * row['seconds']:.2f}",
        )
        for row in rows
    ]
    headers = "player", "against", "score", "95%", "nodes a move", "ms a move"
    Report(Table(headers, lines, text={"player", "against"}), rows=rows).print(as_json)
    if out is not None:
        write_file(out, as_csv(run.rows))
    if plot is not None:
        from plyground.ui.platform.display import start_without_window  # They need pygame.
        from plyground.ui.trees.sweep_plot import export_plot

        start_without_window()
        write_file(plot, export_plot(run.pattern, run.rows, plot.suffix))
