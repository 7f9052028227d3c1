"""Times the textbook searches beside OpenSpiel's, on one core, from each game's start.

    python benchmarks/searches.py

Both sides get the same work, take turns, and are timed by process CPU time, set-up included.
"""

import math
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pyspiel
from open_spiel.python.algorithms import minimax

import plyground

ROUNDS = 5
ALPHABETA_DEPTH = 9

Search = Callable[[int], int]
"""Takes a seed, searches once, and returns the number of nodes or simulations."""


@dataclass(frozen=True)
class Benchmark:
    name: str
    ours: Search
    peer: Search


def our_search(game: str, player: str) -> Search:
    return lambda seed: plyground.new_player(player, seed).think(plyground.new_game(game)).nodes


def mcts_benchmark(name: str, game: str, peer_game: str, sims: int) -> Benchmark:
    rules = pyspiel.load_game(peer_game)

    def peer(seed: int) -> int:
        # OpenSpiel's results span 2 where ours span 1, so the same exploration is twice our c.
        bot = pyspiel.MCTSBot(
            rules,
            pyspiel.RandomRolloutEvaluator(1, seed),
            uct_c=2 * math.sqrt(2),
            max_simulations=sims,
            max_memory_mb=512,
            solve=False,
            seed=seed,
            verbose=False,
        )
        return int(bot.mcts_search(rules.new_initial_state()).explore_count)

    return Benchmark(name, our_search(game, f"mcts:plain=true,sims={sims}"), peer)


def alphabeta_benchmark(name: str) -> Benchmark:
    rules = pyspiel.load_game("othello")

    def disc_lead(state: Any) -> int:
        """The cheapest evaluation that OpenSpiel's Python interface allows."""
        board = state.observation_string(0)
        return int(board.count("x") - board.count("o"))

    def search() -> None:
        minimax.alpha_beta_search(rules, None, disc_lead, ALPHABETA_DEPTH, 0)

    nodes = count_calls(search, "_alpha_beta")  # beforehand, so that counting does not slow it

    def peer(seed: int) -> int:
        search()
        return nodes

    ours = our_search("othello", f"alphabeta:plain=true,depth={ALPHABETA_DEPTH}")
    return Benchmark(name, ours, peer)


def count_calls(run: Callable[[], None], function: str) -> int:
    calls = 0

    def count(frame: Any, event: str, argument: object) -> None:
        nonlocal calls
        calls += event == "call" and frame.f_code.co_name == function

    sys.setprofile(count)
    try:
        run()
    finally:
        sys.setprofile(None)
    return calls


def rate(search: Search, seed: int) -> float:
    started = time.process_time()
    done = search(seed)
    return done / (time.process_time() - started)


def main() -> None:
    benchmarks = [
        mcts_benchmark("plain MCTS, 9x9 Go", "go", "go(board_size=9,komi=7.5)", 10_000),
        mcts_benchmark("plain MCTS, Othello", "othello", "othello", 5_000),
        mcts_benchmark("plain MCTS, Tic-tac-toe", "tictactoe", "tic_tac_toe", 100_000),
        alphabeta_benchmark("plain alpha-beta, Othello"),
    ]
    print(f"Simulations or nodes a second, median of {ROUNDS} rounds")
    print(f"{'':26}{'Plyground':>12}{'OpenSpiel':>12}{'ratio':>8}")
    for benchmark in benchmarks:
        rounds = [
            (rate(benchmark.ours, seed), rate(benchmark.peer, seed)) for seed in range(ROUNDS)
        ]
        ours, peer = map(statistics.median, zip(*rounds, strict=True))
        print(f"{benchmark.name:26}{ours:12,.0f}{peer:12,.0f}{ours / peer:8.1f}")


if __name__ == "__main__":
    main()
