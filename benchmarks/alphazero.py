"""Trains a network from nothing, and tests its snapshots with 100 simulations a move.

    python benchmarks/alphazero.py GAME SECONDS FOLDER [--seed N] [--workers N] [--opponent SPEC]

The run stays in the folder, so a second call only tests it again. It learns as a bundle does,
without PyTorch, unless `--torch` is given.
"""

import argparse
import random
from pathlib import Path

from plyground import Position, Side, match, new_game, new_player, search
from plyground.games.coaching import after
from plyground.learning.alphazero.run import PLAYER, load_run, new_run
from plyground.learning.alphazero.settings import Settings
from plyground.rating.elo import expected_score
from plyground.system.pool import process_pool
from plyground.system.programs import keep_blas_to_one_thread

OPPONENT = "mcts:sims=1000,plain=true"


def lines_lost(position: Position, spec: str, side: Side) -> int:
    """How many of all the lines of play against it the player loses."""
    if outcome := position.outcome():
        return outcome.winner is side.other
    is_own = position.to_move is side
    moves = [new_player(spec, 1).think(position).move] if is_own else position.legal_moves()
    return sum(lines_lost(after(position, move), spec, side) for move in moves)


def wins_kept(start: Position, spec: str, count: int) -> int:
    """Of won positions in which some move loses, in how many the player's move still wins.

    Each is a position of its own random game, after both pieces have been placed.
    """
    rng, kept, tried = random.Random(1), 0, 0
    while tried < count:
        end = start.copy()
        while end.to_move:
            end.play(rng.choice(end.legal_moves()))
        position = after(start, *end.moves[: rng.randrange(2, len(end.moves))])
        solution = search.solve(position, every_move=True)
        if solution.result == 1 and len(solution.best) < len(position.legal_moves()):
            tried += 1
            kept += new_player(spec, 1).think(position).move in solution.best
    return kept


def main() -> None:
    keep_blas_to_one_thread()
    from plyground.learning.alphazero.loop import AlphaZeroLoop

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("seconds", type=float)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--torch", action="store_true")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--opponent", default=OPPONENT, help="a spec, or `all` or `solver`")
    arguments = parser.parse_args()
    start, folder, games = new_game(arguments.game), arguments.folder, arguments.games
    run = load_run(folder) or new_run(folder, start, Settings())
    if not run.snapshots or run.snapshots[-1].seconds < arguments.seconds:
        with process_pool(arguments.workers) as pool:
            loop = AlphaZeroLoop(start, run, arguments.seed, arguments.torch)
            list(loop.rounds(pool, arguments.seconds))
    last = run.snapshots[-1]
    spec = PLAYER.format(model=run.model_of(last))
    print(
        f"{arguments.game}, seed {arguments.seed}, {last.seconds} s, {last.games:,} games: ", end=""
    )
    if arguments.opponent == "all":
        print(f"loses {sum(lines_lost(start, spec, side) for side in Side)} lines")
    elif arguments.opponent == "solver":
        print(f"keeps {wins_kept(start, spec, games)} of {games} wins")
    elif games:
        score = match(arguments.game, spec, arguments.opponent, games, seed=1)
        low, high = map(expected_score, score.interval)
        print(f"{score.points / games:.1%} of {games} ({low:.0%} to {high:.0%})")


if __name__ == "__main__":
    main()
