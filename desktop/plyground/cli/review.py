"""The `review` command, which graphs a game and finds its worst moves."""

import time
from pathlib import Path
from typing import Annotated

import typer

from plyground.cli.options import PLAYER_HELP, Json, Seed
from plyground.cli.output import print_json, print_table, progress_bar
from plyground.cli.records import first_game
from plyground.errors import SpecError
from plyground.play.analysis.review import Review
from plyground.players import PLAYERS, check_player, new_player, parse_player
from plyground.records.tree import GameTree
from plyground.system.tasks import run_task

GRAPH_ROWS, GRAPH_COLUMNS = 9, 70


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A record of a game.")],
    player: Annotated[
        str | None, typer.Option("--player", metavar="PLAYER", help=f"The judge. {PLAYER_HELP}")
    ] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Graph the chances in a game, and name its three worst moves."""
    started = time.perf_counter()
    with first_game(file) as game:
        found = Review(GameTree.from_record(game))
    if player is not None:
        check_player(player, game.game)
        if not PLAYERS[name := parse_player(player).name].gives_candidates:
            raise SpecError(f"{name} gives no values, so it cannot review a game")
    judge = None if player is None else new_player(player, seed)
    with progress_bar(1, persist=False) as update:
        run_task(
            lambda task: found.run(task.stop, lambda: update("reviewing", found.progress), judge)
        )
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
