"""The `review` command, which graphs a game and finds its worst moves."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from plyground.cli.options import PLAYER_HELP, Charset, Seed, argument, option
from plyground.cli.output import Report, Table, progress_bar, warn
from plyground.cli.records import first_game
from plyground.errors import SpecError
from plyground.play.analysis.review import Review
from plyground.players import PLAYERS, check_player, new_player, parse_player
from plyground.records.tree import GameTree
from plyground.system.tasks import run_task

GRAPH_ROWS, GRAPH_COLUMNS = 9, 70


def review(
    file: Annotated[Path, argument("FILE", "A record of a game.")],
    player: Annotated[
        str | None, option("PLAYER", f"Who reviews. {PLAYER_HELP}", "--player")
    ] = None,
    seed: Seed = None,
    charset: Charset = None,
) -> Report:
    """Graph the chances in a game, and name its three worst moves."""
    started = time.perf_counter()
    with first_game(file, charset) as game:
        found = Review(GameTree.from_record(game))
    for note in game.notes:
        warn(f"{file}: {note}")
    if player is not None:
        check_player(player, game.game)
        if not PLAYERS[name := parse_player(player).name].gives_candidates:
            raise SpecError(f"{name} gives no values, so it cannot review a game")
    reviewer = None if player is None else new_player(player, seed)
    with progress_bar(1, persist=False) as update:
        run_task(
            lambda task: found.run(task.stop, lambda: update("reviewing", found.progress), reviewer)
        )
    name_of, worst, rows = found.positions[0].format_move, [], []
    for each in found.worst():
        number, side, move = each.ply + 1, each.side, name_of(each.move)
        better, *line = map(name_of, each.better)
        played = {"number": number, "side": side, "move": move}
        worst.append(played | {"better": better, "line": line, "loss": each.loss})
        left, keeps = (f"{(value + 1) / 2:.0%}" for value in (each.after, each.before))
        rows.append((str(number), side, move, left, better, keeps))
    headers = "move", "side", "played", "left", "better", "keeps"
    return Report(
        f"The first side's chances over {len(found.moves)} moves\n",
        *_graph(found.values),
        "",
        Table(headers, rows, text={"side", "played", "better"}) if rows else "No move lost much.",
        values=found.values,
        worst=worst,
        seconds=time.perf_counter() - started,
    )


def _graph(values: list[float]) -> Iterator[str]:
    columns, half = min(len(values), GRAPH_COLUMNS), GRAPH_ROWS // 2
    shown = [values[round(x * (len(values) - 1) / (columns - 1))] for x in range(columns)]
    for row in range(half, -half - 1, -1):
        label = f"{(row / half + 1) * 50:.0f}%" if row % half == 0 else ""
        marks = ("*" if round(value * half) == row else " " if row else "-" for value in shown)
        yield f"{label:>4} |{''.join(marks)}".rstrip()
