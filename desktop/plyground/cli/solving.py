"""The command that finds the exact result of a position."""

from typing import Annotated

import typer

from plyground import search
from plyground.cli.options import Board, Game, Json, Moves
from plyground.cli.output import print_json, progress_bar
from plyground.errors import PlygroundError
from plyground.games import Position, new_game
from plyground.games.knowledge import knowledge_of
from plyground.models.choice import ModelChoice
from plyground.players.searches import MODEL, THREADS, TIME
from plyground.search import Limits, Solution
from plyground.system.tasks import run_task

RESULTS = {1: "win", 0: "draw", -1: "loss"}


def solve(
    game: Game,
    moves: Moves = "",
    board: Board = None,
    every: Annotated[bool, typer.Option("--all", help="Name every best move.")] = False,
    threads: Annotated[
        int, typer.Option(min=1, max=int(THREADS.high), metavar="N", help="How many to search on.")
    ] = 1,
    time: Annotated[
        str | None, typer.Option(metavar="SECONDS", help="Give up after this long.")
    ] = None,
    model: Annotated[
        str | None, typer.Option(metavar="FILE", help="Orders the moves: a model, or none.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Find the result under best play, for the side to move."""
    position = new_game(game, moves, board)
    choice = ModelChoice(None if model is None else MODEL.parse(model))
    evaluator = choice.pattern_evaluator(position)
    seconds = None if time is None else float(TIME.parse(time) or 0)
    with progress_bar(None) as update:
        solution = run_task(
            lambda task: search.solve(
                position,
                Limits(time=seconds),
                every_move=every,
                threads=threads,
                evaluator=evaluator,
                stop=task.stop,
                progress=lambda so_far: update(_progress_text(position, so_far), 0),
            )
        )
    if not solution.is_complete or solution.result is None:
        cause = "the time ran out" if seconds else "the position is too large to solve"
        advice = "" if seconds else "; --time looks for longer"
        raise PlygroundError(f"{cause} ({_progress_text(position, solution)}){advice}")
    result, best = RESULTS[solution.result], list(map(position.format_move, solution.best))
    margin = solution.low if knowledge_of(position).max_score > 1 else None
    if as_json:
        print_json(
            result=result,
            margin=margin,
            best=best if every else best[0],
            nodes=solution.nodes,
            seconds=solution.seconds,
        )
        return
    print(f"A {result}{f' by {abs(margin)}' if margin else ''} for {position.to_move}")
    print("Best:", *best)
    print(f"{solution.nodes:,} nodes in {solution.seconds:.3f} s")


def _progress_text(position: Position, so_far: Solution) -> str:
    if knowledge_of(position).max_score > 1:
        known = f"the margin is from {so_far.low:+} to {so_far.high:+}"
    else:
        known = " or ".join(RESULTS[score] for score in range(so_far.high, so_far.low - 1, -1))
    return f"{so_far.nodes:,} nodes; {known}"
