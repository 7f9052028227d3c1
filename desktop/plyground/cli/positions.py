"""The commands that look at one position."""

import time
from typing import Annotated

import typer

from plyground import search
from plyground.cli.options import PLAYER_HELP, GamePosition, Seed, count, option
from plyground.cli.output import Report, Table, progress_bar
from plyground.errors import PlygroundError
from plyground.games import Position
from plyground.games.knowledge import knowledge_of
from plyground.models.choice import ModelChoice
from plyground.players import new_player
from plyground.players.searches import MODEL, THREADS, TIME
from plyground.search import Limits, Solution
from plyground.search.result import SearchResult
from plyground.system.tasks import run_task

SHOWN_CANDIDATES = 10
"""The number of candidates in the printed table. JSON has them all."""
RESULTS = {1: "win", 0: "draw", -1: "loss"}


def show(position: GamePosition) -> Report:
    """Print a position, with its legal moves or its result."""
    legal = [position.format_move(move) for move in position.legal_moves()]
    state, winner, margin = f"To move: {position.to_move}\nLegal: {' '.join(legal)}", None, None
    if outcome := position.outcome():
        winner, margin = outcome.winner or "draw", outcome.margin
        lead = f" by {abs(margin):g}" if margin else ""
        state = f"Game over: {winner} wins{lead}" if outcome.winner else "Game over: a draw"
    text = f"{position}\n\n{state}"
    return Report(text, to_move=position.to_move, legal=legal, winner=winner, margin=margin)


def perft(
    position: GamePosition, depth: Annotated[int, option("N", "Plies; a pass is one.", min=0)]
) -> Report:
    """Count the move sequences of exactly N plies."""
    with progress_bar(None):
        started = time.perf_counter()
        leaves = run_task(lambda _task: search.perft(position, depth))
        seconds = time.perf_counter() - started
    text = f"{leaves:,} leaves at depth {depth} in {seconds:.3f} s"
    return Report(text, leaves=leaves, seconds=seconds)


def analyze(
    position: GamePosition,
    player: Annotated[str, option("PLAYER", PLAYER_HELP, "--player")],
    seed: Seed = None,
) -> Report:
    """Ask a player for its move, and for what it makes of the others."""
    searcher = new_player(player, seed=seed)
    with progress_bar(None) as update:
        result = run_task(
            lambda task: searcher.think(position.copy(), stop=task.stop, progress=task.report),
            lambda so_far: update(_summary(position, so_far), 0),
        )
    candidates, rows = [], []
    for each in result.candidates:
        move, *line = map(position.format_move, (each.move, *each.line))
        figures = {"value": each.value, "exact": each.exact, "nodes": each.nodes}
        candidates.append({"move": move, **figures, "line": line})
        value = f"{'' if each.exact else '<= '}{each.value:+.3f}"
        rows.append((move, value, f"{each.nodes:,}", " ".join(line)))
    headers = "move", "value", "nodes", "replies"
    return Report(
        f"{_summary(position, result)} in {result.seconds:.3f} s",
        *(("", Table(headers, rows[:SHOWN_CANDIDATES], text={"move", "replies"})) if rows else ()),
        move=position.format_move(result.move),
        value=result.value,
        nodes=result.nodes,
        seconds=result.seconds,
        depth=result.depth,
        candidates=candidates,
    )


def solve(
    position: GamePosition,
    every: Annotated[bool, typer.Option("--all", help="Name every best move.")] = False,
    threads: Annotated[int, count(int(THREADS.high), "How many to search on.")] = 1,
    limit: Annotated[str | None, option("SECONDS", "Give up after this long.", "--time")] = None,
    model: Annotated[str | None, option("FILE", "Orders the moves: a model, or none.")] = None,
) -> Report:
    """Find the result under best play, for the side to move."""
    choice = ModelChoice(None if model is None else MODEL.parse(model))
    evaluator = choice.pattern_evaluator(position)
    seconds = None if limit is None else float(TIME.parse(limit) or 0)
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
    return Report(
        f"A {result}{f' by {abs(margin)}' if margin else ''} for {position.to_move}",
        f"Best: {' '.join(best)}",
        f"{solution.nodes:,} nodes in {solution.seconds:.3f} s",
        result=result,
        margin=margin,
        best=best if every else best[0],
        nodes=solution.nodes,
        seconds=solution.seconds,
    )


def _progress_text(position: Position, so_far: Solution) -> str:
    if knowledge_of(position).max_score > 1:
        known = f"the margin is from {so_far.low:+} to {so_far.high:+}"
    else:
        known = " or ".join(RESULTS[score] for score in range(so_far.high, so_far.low - 1, -1))
    return f"{so_far.nodes:,} nodes; {known}"


def _summary(position: Position, result: SearchResult) -> str:
    depth = "" if result.depth is None else f"depth {result.depth}, "
    move = position.format_move(result.move)
    return f"Best move {move}, value {result.value:+.3f}: {depth}{result.nodes:,} nodes"
