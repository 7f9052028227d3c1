"""Counts our players' losses on time, in games of every kind on a short clock.

python benchmarks/clocks.py [GAME...] [--games N] [--clock TIME] [--workers N]
"""

import argparse
import itertools
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from plyground import new_game
from plyground.games import GAMES
from plyground.play.clock import parse_clock
from plyground.play.game_loop import Termination
from plyground.play.matches.match import play_pairing
from plyground.play.matches.series import Series

BOARDS = (*GAMES, "isolation:variant=knight")
PLAYERS = ("minimax", "alphabeta", "mcts", "mcts:plain=true", "level:5", "level:10")


def late_player(seed: int, game: str, a: str, b: str, clock: str) -> str | None:
    start = new_game(game)
    pairing = Series(start, 2, seed).pairing(seed % 2)
    result = play_pairing(start, pairing, a, b, None, clock=parse_clock(clock))[1]
    is_late = result.termination is Termination.TIME
    return (b if result.winner is pairing.a_side else a) if is_late else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("boards", nargs="*", default=BOARDS)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--clock", default="2s+0.02s")
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args()
    kinds = itertools.product(itertools.combinations(PLAYERS, 2), arguments.boards)
    games = [*itertools.islice(itertools.cycle(kinds), arguments.games)]
    with ProcessPoolExecutor(arguments.workers) as pool:
        jobs = [
            (game, pool.submit(late_player, seed, game, *pair, arguments.clock))
            for seed, (pair, game) in enumerate(games)
        ]
        late = Counter((game, player) for game, job in jobs if (player := job.result()))
    print(f"{late.total()} of {len(games)} games were lost on time", dict(late))


if __name__ == "__main__":
    main()
