"""Plays KataGo's network under each rule set, and checks the legal moves and the passes.

    python benchmarks/rule_sets.py FOLDER [--games N] [--size N]

Before each of Plyground's moves, KataGo says which moves are legal and who is winning.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from katago import KataGo

from plyground import Side, new_game, new_player
from plyground.games.go.rules import RULES

PLAYER = "mcts:sims=20"
RANDOM_MOVES = 4
WON = 0.9
COLUMNS = ("games", "won", "moves", "disagreed", "passes when winning", "lost by a pass")


def play(katago: KataGo, spec: str, seed: int) -> Counter[str]:
    position, player, side = new_game(spec), new_player(PLAYER, seed), list(Side)[seed % 2]
    chance, counts, was_winning = random.Random(seed), Counter(games=1), False
    while mover := position.to_move:
        legal = position.legal_moves()
        if len(position.moves) < RANDOM_MOVES or position.moves[-2:] == [position.pass_move] * 2:
            position.play(chance.choice(legal[:-1] or legal))
            continue
        label, theirs = katago.label_and_legal_moves(position)
        counts["moves"] += 1
        if theirs != legal:
            counts["disagreed"] += 1
            print(f"{spec}\n{position}\n{[position.format_move(m) for m in {*theirs} ^ {*legal}]}")
        move = player.think(position).move if mover is side else katago.move(position)
        if mover is side:
            was_winning = move == position.pass_move and label.win > WON
        position.play(move)
    counts["won"] = position.outcome().winner is side
    counts["passes when winning"] = was_winning
    if was_winning and not counts["won"]:
        counts["lost by a pass"] = 1
        print(f"{spec}: {side} passed, and the result is {position.outcome()}\n{position}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--size", type=int, default=9)
    arguments = parser.parse_args()
    print(f"{'':14}", *COLUMNS, sep="  ")
    with KataGo(arguments.folder) as katago:
        for name, rules in RULES.items():
            spec = f"go:size={arguments.size},rules={name},komi={rules.usual_komi}"
            total = sum((play(katago, spec, seed) for seed in range(arguments.games)), Counter())
            print(f"{name:14}", *(f"{total[c]:{len(c)}}" for c in COLUMNS), sep="  ", flush=True)


if __name__ == "__main__":
    main()
