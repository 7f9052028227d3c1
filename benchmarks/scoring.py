"""Checks the dead stones and the margins that Plyground and GNU Go find in finished games.

    python benchmarks/scoring.py GAMES.jsonl [--without-peer]

Each line has a game's `sgf`, and the right `dead` and `margin`. Times are wall-clock, from
the SGF to the count.
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gnugo import GnuGo

from plyground import new_game
from plyground.games.go.counting import count
from plyground.games.go.dead_stones import dead_stones
from plyground.records.formats.sgf.go import final_sheet
from plyground.records.reading import read_one

Scorer = Callable[[str], tuple[set[str], float | None]]
"""Takes a game's SGF, and returns its dead stones and its margin."""


def ours(sgf: str) -> tuple[set[str], float | None]:
    record = read_one(sgf.encode())
    sheet, _terms = final_sheet(record)
    result = count(sheet, dead_stones(sheet.goban))
    return set(map(new_game(record.game).format_move, result.dead)), result.outcome.margin


def peer(sgf: str) -> tuple[set[str], float | None]:
    with GnuGo(final_sheet(read_one(sgf.encode()))[1].rules) as gnugo:
        gnugo.load(sgf)
        return gnugo.stones("dead"), gnugo.margin()


def measure(name: str, score: Scorer, games: list[dict[str, Any]]) -> None:
    """Prints one scorer's row of the table."""
    stones = both = 0
    seconds = []
    for game in games:
        started = time.perf_counter()
        dead, margin = score(game["sgf"])
        seconds.append(time.perf_counter() - started)
        stones += dead == set(game["dead"])
        both += dead == set(game["dead"]) and margin == game["margin"]
    median, slowest = statistics.median(seconds), max(seconds)
    print(f"{name:10}{stones:12}{both:12}{median:10.3f}{slowest:10.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--without-peer", action="store_true")
    arguments = parser.parse_args()
    games = [json.loads(line) for line in arguments.games.read_text().splitlines()]
    print(f"{len(games)} games")
    print(f"{'':10}{'dead right':>12}{'margin too':>12}{'median s':>10}{'slowest s':>10}")
    measure("Plyground", ours, games)
    if not arguments.without_peer:
        measure("GNU Go", peer, games)


if __name__ == "__main__":
    main()
