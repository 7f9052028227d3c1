"""Makes Othello's balanced openings: random ones of eight moves that a deep search finds even.

python tools/openings.py [--count N] [--seed N]
"""

import argparse
import random

from plyground import Position, new_game, new_player
from plyground.games.symmetry import mirror_images
from plyground.play.matches.openings import balanced_file

MOVES = 8
TESTS = {2: 8, 6: 4, 12: 2}
"""For each depth in turn, the largest lead in discs that passes."""


def is_balanced(position: Position) -> bool:
    players = ((new_player(f"alphabeta:depth={depth}", 1), most) for depth, most in TESTS.items())
    leads = ((player.think(position).lead, most) for player, most in players)
    return all(lead is not None and abs(lead) <= most for lead, most in leads)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng, found = random.Random(arguments.seed), {}
    while len(found) < arguments.count:
        position = new_game("othello")
        for _ in range(MOVES):
            position.play(rng.choice(position.legal_moves()))
        if (board := min(mirror_images(position))) not in found and is_balanced(position):
            found[board] = " ".join(map(position.format_move, position.moves))
    balanced_file(position).write_text("\n".join(sorted(found.values())) + "\n")


if __name__ == "__main__":
    main()
