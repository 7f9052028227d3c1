"""Works on the solution of a board of Isolation that is too large for one call of the solver.

    python benchmarks/isolation_proof.py isolation:rows=6,cols=6 LOG [--minutes N]

It splits the game at its first moves, and solves each part on all cores. Every result goes into the
log, and a second run goes on from there.
"""

import argparse
import json
import time
from pathlib import Path

from plyground import Limits, Position, new_game, new_player, search
from plyground.games.coaching import after
from plyground.games.symmetry import mirror_images
from plyground.system.pool import cores

ORDERING_DEPTH = 8


class OutOfTimeError(Exception):
    pass


class Proof:
    def __init__(self, log: Path, plies: int, seconds: float, threads: int) -> None:
        log.touch()
        self.log, self.plies, self.threads = log, plies, threads
        self.deadline = time.monotonic() + seconds
        self.results = [json.loads(line) for line in log.read_text().splitlines()]

    def is_won(self, position: Position) -> bool:
        """Whether the side to move wins."""
        if (known := self.known(position)) is not None:
            return known
        started, nodes = time.monotonic(), 0
        if len(position.moves) < self.plies:
            is_won = any(not self.is_won(child) for child in self.children(position))
        else:
            limits = Limits(time=max(self.deadline - started, 0.001))
            solution = search.solve(position, limits, threads=self.threads)
            if solution.result is None:
                raise OutOfTimeError
            is_won, nodes = solution.result > 0, solution.nodes
        moves, seconds = (
            " ".join(map(position.format_move, position.moves)),
            time.monotonic() - started,
        )
        result = {"board": key(position), "moves": moves, "won": is_won, "nodes": nodes}
        self.results.append(result | {"seconds": round(seconds, 1)})
        with self.log.open("a") as log:
            print(json.dumps(self.results[-1]), file=log)
        return is_won

    def known(self, position: Position) -> bool | None:
        if position.to_move is None:
            return False
        return next((each["won"] for each in self.results if each["board"] == key(position)), None)

    def children(self, position: Position) -> list[Position]:
        """One of each set of mirror images: first any that is known to win, then the likeliest."""
        player = new_player(f"alphabeta:depth={ORDERING_DEPTH}", seed=1)
        found = {key(child := after(position, move)): child for move in position.legal_moves()}

        def order(child: Position) -> tuple[bool, float]:
            is_known = (known := self.known(child)) is not None
            return known is not False, 0 if is_known else player.think(child).value

        return sorted(found.values(), key=order)


def key(position: Position) -> str:
    return min(mirror_images(position)).hex()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("log", type=Path)
    parser.add_argument("--moves", default="", help="the line to work on, if not the whole game")
    parser.add_argument("--plies", type=int, default=3, help="the moves after which it splits")
    parser.add_argument("--minutes", type=float, default=60 * 24 * 365)
    parser.add_argument("--threads", type=int, default=cores())
    arguments = parser.parse_args()
    proof = Proof(arguments.log, arguments.plies, 60 * arguments.minutes, arguments.threads)
    try:
        is_won = proof.is_won(new_game(arguments.game, arguments.moves))
        print(f"The side to move {'wins' if is_won else 'loses'}.")
    except OutOfTimeError:
        print("It is not solved yet.")
    for each in proof.results:
        verdict = "wins" if each["won"] else "loses"
        print(f"{each['moves']:12} the side to move {verdict:6}{each['nodes']:16,} nodes")


if __name__ == "__main__":
    main()
