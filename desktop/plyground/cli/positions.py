"""The commands that look at one position."""

import time
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import Annotated

import typer

from plyground import search
from plyground.cli.options import GamePosition, Player, Seed, count, option
from plyground.cli.output import Report, Table, progress_bar
from plyground.errors import PlygroundError
from plyground.games import Position
from plyground.games.knowledge import knowledge_of
from plyground.models.choice import ModelChoice
from plyground.players import PLAYERS, new_player, parse_player
from plyground.players.engines import NoAnalysisError
from plyground.players.every_move import analyze_every_move
from plyground.players.registry import new_analyst
from plyground.players.searches import MODEL, THREADS, TIME
from plyground.search import Candidate, Limits, Solution
from plyground.search.result import SearchResult
from plyground.system.tasks import Task, run_task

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
    player: Player = None,
    every: Annotated[bool, typer.Option("--all", help="Give every legal move a value.")] = False,
    seed: Seed = None,
) -> Report:
    """Ask a player for its move, and for what it makes of the others."""
    spec = player or position.game.default_search

    def job(task: Task) -> SearchResult:
        board, kind = position.copy(), PLAYERS[parse_player(spec).name]
        if every or position.game.name in kind.analyzes:
            unless = () if every else (NoAnalysisError,)  # Such an engine can still give its move.
            with suppress(*unless), closing(new_analyst(spec, position, seed)) as analyst:
                ask = partial(analyze_every_move, analyst) if every else analyst.analyze
                return ask(board, analyst.limits_for(position, None), task.stop, task.report)
        return new_player(spec, seed).think(board, stop=task.stop, progress=task.report)

    with progress_bar(None) as update:
        result = run_task(job, lambda so_far: update(_summary(position, so_far), 0))
    candidates, rows = [], []
    for each in result.candidates:
        move, *line = map(position.format_move, (each.move, *each.line))
        figures = {"value": each.value, "exact": each.exact, "nodes": each.nodes}
        known = {"lead": each.lead, "proven": each.is_proven, "plies": each.plies}
        known["confidence"] = each.confidence
        candidates.append({"move": move, **figures, **known, "line": line})
        bound = "" if each.exact else "<= "
        value = f"{bound}{each.value:+.3f}"
        rows.append((move, value, _outlook(each, bound), f"{each.nodes:,}", " ".join(line)))
    grading, rows = position.game.grading, rows[: None if every else SHOWN_CANDIDATES]
    headers = "move", "value", grading.unit if grading else "result", "nodes", "replies"
    return Report(
        f"{_summary(position, result)} in {result.seconds:.3f} s",
        *(("", Table(headers, rows, text={"move", "replies"})) if rows else ()),
        move=position.format_move(result.move),
        value=result.value,
        lead=result.lead,
        nodes=result.nodes,
        seconds=result.seconds,
        depth=result.depth,
        candidates=candidates,
    )


def _outlook(each: Candidate, bound: str) -> str:
    """A candidate's lead, which has a decimal if it is an estimate, or else its proven result."""
    if each.lead is not None and each.confidence:
        return f"{each.lead:+g} at {each.confidence:.0%}"
    if each.lead is not None:
        return f"{each.lead:+g} exact" if each.is_proven else f"{bound}{each.lead:+.1f}"
    if not each.is_proven:
        return ""
    return RESULTS[round(each.value)] + (f" in {each.moves_to_end}" if each.plies else "")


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
    if estimate := so_far.estimate:
        guess = f"{position.format_move(estimate.move)} {estimate.score:+}"
        return f"{_progress_text(position, replace(so_far, estimate=None))}, probably {guess}"
    if knowledge_of(position).max_score > 1:
        known = f"the margin is from {so_far.low:+} to {so_far.high:+}"
    else:
        known = " or ".join(RESULTS[score] for score in range(so_far.high, so_far.low - 1, -1))
    return f"{so_far.nodes:,} nodes; {known}"


def _summary(position: Position, result: SearchResult) -> str:
    depth = "" if result.depth is None else f"depth {result.depth}, "
    move = position.format_move(result.move)
    return f"Best move {move}, value {result.value:+.3f}: {depth}{result.nodes:,} nodes"
