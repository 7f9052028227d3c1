"""The commands that look at one position."""

import time
from typing import Annotated

import typer

from plyground import search
from plyground.cli.options import PLAYER_HELP, Board, Game, Json, Moves, Seed
from plyground.cli.output import print_json, print_table, progress_bar
from plyground.games import Outcome, Position, new_game
from plyground.players import new_player
from plyground.search.result import Candidate, SearchResult
from plyground.system.tasks import run_task

SHOWN_CANDIDATES = 10
"""The number of candidates in the printed table. JSON has them all."""


def show(game: Game, moves: Moves = "", board: Board = None, as_json: Json = False) -> None:
    """Print a position, with its legal moves or its result."""
    position = new_game(game, moves, board)
    legal = [position.format_move(move) for move in position.legal_moves()]
    outcome = position.outcome()
    if as_json:
        print_json(
            to_move=position.to_move,
            legal=legal,
            winner=(outcome.winner or "draw") if outcome else None,
            margin=outcome.margin if outcome else None,
        )
        return
    print(position, end="\n\n")
    if outcome:
        print(f"Game over: {_outcome_text(outcome)}")
    else:
        print(f"To move: {position.to_move}")
        print("Legal:", *legal)


def perft(
    game: Game,
    depth: Annotated[int, typer.Option(min=0, metavar="N", help="Plies; a pass is one.")],
    moves: Moves = "",
    board: Board = None,
    as_json: Json = False,
) -> None:
    """Count the move sequences of exactly N plies."""
    position = new_game(game, moves, board)
    with progress_bar(None):
        started = time.perf_counter()
        leaves = run_task(lambda _task: search.perft(position, depth))
        seconds = time.perf_counter() - started
    if as_json:
        print_json(leaves=leaves, seconds=seconds)
    else:
        print(f"{leaves:,} leaves at depth {depth} in {seconds:.3f} s")


def analyze(
    game: Game,
    player: Annotated[str, typer.Option("--player", metavar="PLAYER", help=PLAYER_HELP)],
    moves: Moves = "",
    board: Board = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Ask a player for its move, and for what it makes of the others."""
    position = new_game(game, moves, board)
    searcher = new_player(player, seed=seed)
    with progress_bar(None) as update:
        result = run_task(
            lambda task: searcher.think(position.copy(), stop=task.stop, progress=task.report),
            lambda so_far: update(_summary(position, so_far), 0),
        )
    if as_json:
        print_json(
            move=position.format_move(result.move),
            value=result.value,
            nodes=result.nodes,
            seconds=result.seconds,
            depth=result.depth,
            candidates=[_candidate_fields(position, each) for each in result.candidates],
        )
        return
    print(f"{_summary(position, result)} in {result.seconds:.3f} s")
    if result.candidates:
        print()
        rows = [_candidate_row(position, each) for each in result.candidates[:SHOWN_CANDIDATES]]
        print_table(("move", "value", "nodes", "replies"), rows, text={"move", "replies"})


def _outcome_text(outcome: Outcome) -> str:
    if outcome.winner is None:
        return "a draw"
    return f"{outcome.winner} wins" + (f" by {abs(outcome.margin):g}" if outcome.margin else "")


def _summary(position: Position, result: SearchResult) -> str:
    depth = "" if result.depth is None else f"depth {result.depth}, "
    move = position.format_move(result.move)
    return f"Best move {move}, value {result.value:+.3f}: {depth}{result.nodes:,} nodes"


def _candidate_fields(position: Position, candidate: Candidate) -> dict[str, object]:
    return {
        "move": position.format_move(candidate.move),
        "value": candidate.value,
        "exact": candidate.exact,
        "nodes": candidate.nodes,
        "line": [position.format_move(move) for move in candidate.line],
    }


def _candidate_row(position: Position, candidate: Candidate) -> tuple[str, ...]:
    return (
        position.format_move(candidate.move),
        f"{'' if candidate.exact else '<= '}{candidate.value:+.3f}",
        f"{candidate.nodes:,}",
        " ".join(map(position.format_move, candidate.line)),
    )
