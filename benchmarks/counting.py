"""Compares the count of finished games with the margin that their players accepted.

    python benchmarks/counting.py GAMES.sgf.gz [--games N] [--peer-games N]

It takes the games that the networks did not learn from, and sorts the misses by their likely cause.
GNU Go counts the first of the same games. Times are wall-clock.
"""

import argparse
import statistics
import time
from collections import Counter
from pathlib import Path

from gnugo import GnuGo
from network import Game, held_out

from plyground.games.go.eyes import points_in_seki, points_to_connect
from plyground.games.go.goban import BLACK, SIGNS, WHITE
from plyground.games.go.scorer import SCORER
from plyground.games.scoring import Assessment
from plyground.records.formats.sgf import go
from plyground.records.record import GameInfo

OPEN_BORDER = 8
"""The neutral points in one space that show a game to be unfinished."""


def counted(games: list[Game]) -> list[Game]:
    return [game for game in games if SCORER.is_due(game.end) and game.result[2:3].isdigit()]


def accepted_margin(game: Game) -> float:
    return float(game.result[2:]) * (1 if game.result[0] == "B" else -1)


def kind_of_miss(game: Game, found: Assessment) -> str:
    """The first change to our count that gives the players' margin."""
    end, dead, goban = game.end, found.dead, game.end.sheet().goban
    living, margin = goban.without(dead), accepted_margin(game)

    def margin_with(stones: frozenset[int]) -> float | None:
        return SCORER.count(end, stones).outcome.margin

    if not end.rules.by_area:
        seki = points_in_seki(living, dead)
        to_connect = points_to_connect(living, BLACK) | points_to_connect(living, WHITE)
        for points in (seki, to_connect, seki | to_connect):
            if margin_with(dead) + sum(SIGNS[living.enclosed[at]] for at in points) == margin:
                return "the server counted a seki's eyes, or a point that must be connected"
    if dead and margin in (margin_with(dead & goban.points(each)) for each in (0, BLACK, WHITE)):
        return "the players marked none of one side's dead stones, or none at all"
    for chain in goban.chains:
        if margin in (
            margin_with(SCORER.toggled(end, dead, min(chain))),
            margin_with(dead ^ chain),
        ):
            if chain & found.unsettled:
                return "one group, which Plyground shows as unsettled"
            return f"one group, which the players left {'alive' if chain <= dead else 'dead'}"
    if any(len(space) >= OPEN_BORDER for space in living.components(living.neutral)):
        return "the borders are open"
    return "a single point" if abs(margin_with(dead) - margin) <= 1 else "anything else"


def report(name: str, right: int, seconds: list[float]) -> None:
    print(
        f"{name}: {right} of {len(seconds)} ({right / len(seconds):.1%}); "
        f"median {statistics.median(seconds):.3f} s, slowest {max(seconds):.2f} s",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--peer-games", type=int, default=100)
    arguments = parser.parse_args()
    games = counted(held_out(arguments.file))[: arguments.games]
    misses, seconds, is_right = Counter[str](), [], []
    for game in games:
        started, found = time.perf_counter(), SCORER.assess(game.end)
        is_right.append(SCORER.count(game.end, found.dead).outcome.margin == accepted_margin(game))
        seconds.append(time.perf_counter() - started)
        if not is_right[-1]:
            misses[kind_of_miss(game, found)] += 1
    report("Plyground", sum(is_right), seconds)
    for kind, count in misses.most_common():
        print(f"{count:6}  {kind}")
    if not (games := games[: arguments.peer_games]):
        return
    report("Plyground, on GNU Go's games", sum(is_right[: len(games)]), seconds[: len(games)])
    right, seconds = 0, []
    for game in games:
        with GnuGo(game.end.parsed_spec.values["rules"]) as gnugo:
            gnugo.load(go.write(game.end, GameInfo()).text.decode())
            started = time.perf_counter()
            right += gnugo.margin() == accepted_margin(game)
            seconds.append(time.perf_counter() - started)
    report("GNU Go", right, seconds)


if __name__ == "__main__":
    main()
