"""Times the kernels in a bundle beside those of the checkout, taking turns.

python benchmarks/bundle.py dist/Plyground/plyground-cli
"""

import json
import statistics
import subprocess
import sys

ROUNDS = 15
SEARCHES = {"othello": "alphabeta:depth=10,plain=true", "go": "mcts:sims=30000,plain=true"}


def nodes_per_second(program: list[str], game: str) -> float:
    command = [*program, "analyze", game, "--player", SEARCHES[game], "--seed", "1", "--json"]
    answer = json.loads(subprocess.check_output(command))
    return answer["nodes"] / answer["seconds"]


def main() -> None:
    programs = [sys.argv[1]], [sys.executable, "-m", "plyground"]
    for game, player in SEARCHES.items():
        rounds = [[nodes_per_second(program, game) for program in programs] for _ in range(ROUNDS)]
        bundle, source = map(statistics.median, zip(*rounds, strict=True))
        print(f"{game}, {player}: bundle {bundle:,.0f}/s, source {source:,.0f}/s")


if __name__ == "__main__":
    main()
