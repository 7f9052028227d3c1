"""Measures the coach on the moves of the levels, in their games against themselves.

    python benchmarks/coach.py GAME LOG [--blunders N] [--moves N]

The reasons go into LOG, which benchmarks/reasons.py checks.
"""

import argparse
import json
import random
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from plyground import Position, StopFlag, new_game, new_player
from plyground.games import level_set_of
from plyground.play.analysis.grades import THRESHOLDS, Grade
from plyground.play.analysis.reasons import why_bad
from plyground.teaching.advice import Adviser

SAMPLE = 0.35
"""The share of a game's moves that are looked at, so that they come from many games."""


def choices(game: str, levels: list[int], rng: random.Random) -> Iterator[tuple[Position, int]]:
    while True:
        position, player = (
            new_game(game),
            new_player(f"level:{rng.choice(levels)}", rng.randrange(1 << 30)),
        )
        position.play(new_player("level:2", rng.randrange(1 << 30)).think(position).move)
        while position.to_move and not (answer := player.think(position)).resign:
            if position.legal_moves()[1:] and rng.random() < SAMPLE:
                yield position.copy(), answer.move
            position.play(answer.move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("log", type=Path)
    parser.add_argument("--blunders", type=int, default=100)
    parser.add_argument("--moves", type=int, default=200, help="of the top level")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    start, rng, stop = new_game(arguments.game), random.Random(arguments.seed), StopFlag()
    adviser, themes, slowest, alarms = Adviser(start), Counter(), 0.0, 0
    with arguments.log.open("w") as log:
        for position, move in choices(arguments.game, [1, 2, 3, 4], rng):
            if themes.total() == arguments.blunders:
                break
            started = time.perf_counter()
            graded = adviser.grade(position, move, THRESHOLDS[Grade.BLUNDER], stop)
            if graded.grade is Grade.BLUNDER:
                reason = why_bad(graded, position, stop)
                slowest = max(slowest, time.perf_counter() - started)
                themes[reason and reason.theme.value] += 1
                if reason is not None:
                    facts = {"game": position.spec, "moves": position.moves, "move": move}
                    facts |= {"text": reason.note.template, "values": reason.note.values}
                    print(json.dumps(facts | {"line": reason.line}), file=log)
    top = len(level_set_of(start).levels)
    for _, (position, move) in zip(
        range(arguments.moves), choices(arguments.game, [top], rng), strict=False
    ):
        started = time.perf_counter()
        alarms += adviser.criticize(position, move, 10, stop) is not None
        slowest = max(slowest, time.perf_counter() - started)
    print(
        f"{themes.total() - themes[None]} of {themes.total()} blunders get a reason: {dict(themes)}"
    )
    print(f"{alarms} alarms in {arguments.moves} moves of level {top}; slowest {slowest:.2f} s")


if __name__ == "__main__":
    main()
