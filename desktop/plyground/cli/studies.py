"""The commands that show how a search thinks, and how a game went."""

import time
from pathlib import Path
from typing import Annotated

import typer

from plyground.cli.options import PLAYER_HELP, Board, Game, Json, Moves, Seed
from plyground.cli.output import complain, print_json, print_table, progress_bar
from plyground.cli.records import first_game
from plyground.errors import PlygroundError, SpecError, printable
from plyground.games import new_game
from plyground.play.analysis.review import Review, review_of
from plyground.players import PLAYERS, check_player, new_player, parse_player
from plyground.records.scanner import Scanner
from plyground.search.deepening import value_of
from plyground.search.traces import Method, Settings
from plyground.search.traces.recording import MAX_NODES, record
from plyground.spec import NO_FILE
from plyground.system.files import check_writable, write_file
from plyground.system.tasks import run_task

SUFFIXES = (".svg", ".png", ".dot", ".gv")
GRAPH_ROWS, GRAPH_COLUMNS = 9, 70
STEPS = 1000


def tree(
    game: Game,
    player: Annotated[
        str,
        typer.Option(
            "--player",
            metavar="PLAYER",
            help="minimax or alphabeta with a depth, or mcts with sims.",
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .svg, .png or .dot file.")],
    moves: Moves = "",
    board: Board = None,
    ordered: Annotated[
        bool, typer.Option("--ordered", help="Alpha-beta tries the best-looking moves first.")
    ] = False,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Draw the tree of a search, in its textbook form."""
    position, settings = new_game(game, moves, board), _settings(player, ordered, seed)
    if out.suffix.lower() not in SUFFIXES:
        raise PlygroundError(printable(f"{out} must end in one of {', '.join(SUFFIXES)}"))
    check_writable(out)
    with progress_bar(None):
        trace = record(position, settings) if settings.sims < MAX_NODES else None
        if trace is None or not trace.is_complete:
            raise PlygroundError(f"the tree has over {MAX_NODES:,} nodes; search less far")

        from plyground.ui.trees.export import export_without_window  # It needs pygame.

        write_file(out, export_without_window(trace, out.suffix))
    end, nodes = trace.steps[-1], settings.sims if trace.is_mcts else trace.visited
    assert end.best is not None
    if end.score is None:
        wins, visits = trace.stats(end.best, trace.last)
        value = 2 * wins / visits - 1
    else:
        value = value_of(int(end.score), position.evaluation_scale)
    move = position.format_move(end.best.move)
    if as_json:
        print_json(move=move, value=value, nodes=nodes)
    else:
        size = f"{nodes:,} node{'s' * (nodes != 1)}"
        print(printable(f"Best move {move}, value {value:+.3f}: {size}, drawn in {out}"))


def _settings(player: str, ordered: bool, seed: int | None) -> Settings:
    spec = parse_player(player)
    if spec.name not in list(Method):
        raise SpecError(f"{spec.name} has no tree to draw; choose from {', '.join(Method)}")
    values, limit = spec.values, "sims" if spec.name == Method.MCTS else "depth"
    if values["time"] and not values[limit]:
        raise SpecError(f"a tree is limited by {limit}, not by time")
    if values.get("rank") or values["model"] not in (None, NO_FILE):
        raise SpecError("a tree shows the textbook form, which has no model and no rank")
    if ordered and spec.name != Method.ALPHABETA:
        raise SpecError("--ordered is for alphabeta")
    given = {key: values[key] for key in ("depth", "sims", "c") if values.get(key) is not None}
    return Settings(Method(spec.name), is_ordered=ordered, seed=seed, **given)


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A record of a game.")],
    player: Annotated[
        str | None, typer.Option("--player", metavar="PLAYER", help=f"The judge. {PLAYER_HELP}")
    ] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Graph the chances in a game, and name its three worst moves."""
    started, games = time.perf_counter(), iter(Scanner([file]))
    game = first_game(file, games)
    if player is not None:
        check_player(player, game.game)
        if not PLAYERS[name := parse_player(player).name].has_opinions:
            raise SpecError(f"{name} gives no values, so it cannot review a game")
    try:
        found = review_of(game)
    except PlygroundError as error:
        raise PlygroundError(printable(f"{file}: {error}")) from None
    if next(games, None):
        complain(printable(f"{file}: it holds several games, and only the first is read"))
    judge = None if player is None else new_player(player, seed)
    with progress_bar(STEPS, stays=False) as update:

        def report() -> None:
            update("reviewing", int(STEPS * found.done))

        run_task(lambda task: found.run(task.stop, report, judge))
    name_of = found.positions[0].format_move
    if not as_json:
        _print(found)
        return
    worst = [
        {
            "number": each.ply + 1,
            "side": each.side,
            "move": name_of(each.move),
            "better": name_of(each.better[0]),
            "line": list(map(name_of, each.better[1:])),
            "loss": each.loss,
        }
        for each in found.worst()
    ]
    print_json(values=found.values, worst=worst, seconds=time.perf_counter() - started)


def _print(found: Review) -> None:
    values, name_of = found.values, found.positions[0].format_move
    columns = min(len(values), GRAPH_COLUMNS)
    shown = [values[round(x * (len(values) - 1) / (columns - 1))] for x in range(columns)]
    print(f"The first side's chances over {len(found.moves)} moves\n")
    half = GRAPH_ROWS // 2
    for row in range(half, -half - 1, -1):
        label = f"{(row / half + 1) * 50:.0f}%" if row % half == 0 else ""
        marks = ("*" if round(value * half) == row else " " if row else "-" for value in shown)
        print(f"{label:>4} |{''.join(marks)}".rstrip())
    print()
    rows = [
        (
            str(each.ply + 1),
            each.side,
            name_of(each.move),
            f"{(each.after + 1) / 2:.0%}",
            name_of(each.better[0]),
            f"{(each.before + 1) / 2:.0%}",
        )
        for each in found.worst()
    ]
    if rows:
        headers = "move", "side", "played", "left", "better", "keeps"
        print_table(headers, rows, text={"side", "played", "better"})
    else:
        print("No move lost much.")
