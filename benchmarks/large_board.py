"""Measures the network for any board on 19x19 games that it did not learn from.

    python benchmarks/large_board.py FOLDER [--positions N]

The folder has kgs.sgf.gz and KataGo's files.
"""

import argparse
import math
import random
import statistics
import time
from pathlib import Path

from katago import KataGo
from network import held_out

from plyground import Position, new_game, new_player
from plyground.models.choice import ModelChoice
from plyground.models.loading import network_evaluator
from plyground.players.registry import prepare_player


def predict(position: Position):
    return network_evaluator(ModelChoice().network(position), position).predict(position)


def speed() -> None:
    position, started = new_game("go:size=19", "Q16 D4 Q3 D17 R5 C15"), time.process_time()
    prepare_player("mcts", position)
    print(f"loading: {time.process_time() - started:.2f} s")
    started = time.process_time()
    nodes = new_player("mcts:sims=2000", seed=1).think(position).nodes
    print(f"{nodes / (time.process_time() - started):,.0f} simulations a second")


def handicaps() -> None:
    for stones in (0, 2, 4, 9):
        position = new_game(f"go:size=19,handicap={stones},komi={0.5 if stones else 7.5}")
        value = position.to_move.sign * new_player("mcts:sims=200", seed=1).think(position).value
        lead = position.to_move.sign * predict(position).lead
        print(f"{stones} stones: Black's chance is {(1 + value) / 2:.1%}, and lead {lead:.1f}")


def sample(folder: Path, count: int) -> list[tuple[Position, int]]:
    """Positions drawn evenly from all those of the held-out games, each with the move played."""
    plies = [
        (g.end, ply) for g in held_out(folder / "kgs.sgf.gz") for ply in range(len(g.end.moves))
    ]
    found = []
    for end, ply in random.Random(1).sample(plies, count):
        position = end.initial()
        for move in end.moves[:ply]:
            position.play(move)
        found.append((position, end.moves[ply]))
    return found


def report(name: str, values: list[float], form: str) -> None:
    error = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    print(f"{name}: {statistics.mean(values):{form}} ± {error:{form}} of {len(values)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--positions", type=int, default=1000)
    arguments = parser.parse_args()
    speed()
    handicaps()
    cases = sample(arguments.folder, arguments.positions)
    with KataGo(arguments.folder) as katago:
        labelled = [(*case, label) for case in cases if (label := katago.label(case[0]))]
    errors = [abs(predict(position).lead - label.lead) for position, _move, label in labelled]
    report("the lead's distance from KataGo's", errors, ".1f")
    report(
        "moves that KataGo's policy finds",
        [int(m == x.policy.argmax()) for _, m, x in labelled],
        ".1%",
    )
    found = [new_player("mcts:sims=64", seed=1).think(p).move == move for p, move in cases]
    report("moves that mcts:sims=64 finds", found, ".1%")


if __name__ == "__main__":
    main()
