"""Checks the dead stones of difficult endings against a strong KataGo network.

    python benchmarks/dead_stones.py FOLDER REFEREE.bin.gz [--each N]

The folder has ogs.sgf.gz, kgs.sgf.gz and KataGo's files. The 13x13 games are played between weak
levels. KataGo's small network sorts the endings into kinds, so that our own answer plays no part
in the choice. An ending is right if we agree on every chain that the referee is sure of.
"""

import argparse
import itertools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from counting import OPEN_BORDER
from gnugo import GnuGo
from katago import KataGo
from network import held_out

from plyground import Position, Side, new_game, new_player
from plyground.games.arranging import arranged
from plyground.games.go.eyes import has_room_for_two_eyes, points_in_seki
from plyground.games.go.goban import SIGNS, Goban, Points
from plyground.games.go.ownership import mean
from plyground.games.go.scorer import SCORER
from plyground.records.formats.sgf import go
from plyground.records.record import GameInfo

KINDS = ("seki", "race", "false eye", "open border", "large dead group")
SURE = 0.5
LARGE = 10
MAX_GAMES = 400


def judge(katago: KataGo, end: Position) -> tuple[Points, Points]:
    """The stones that are dead whoever moves first, and those that are alive."""
    goban, views = end.sheet().goban, []
    for side in Side:
        if (label := katago.label_of_board(arranged(end, goban.cells, side))) is None:
            return frozenset(), frozenset()
        views.append(side.sign * label.ownership)
    health = {c: [SIGNS[goban.colour_of(c)] * mean(v, c) for v in views] for c in goban.chains}
    dead = frozenset().union(*(c for c, each in health.items() if max(each) < -SURE))
    return dead, frozenset().union(*(c for c, each in health.items() if min(each) > SURE))


def kinds_of(goban: Goban, dead: Points) -> Iterator[str]:
    living, groups = goban.without(dead), [each for each in goban.enclosed_groups if each <= dead]
    if points_in_seki(living, dead) & goban.points(1, 2):
        yield "seki"
    for chain in (each for each in goban.chains if each <= dead and len(each) > 3):
        for enclosure in goban.enclosures(3 - goban.colour_of(chain)):
            is_beside = len((enclosure & goban.border(chain)) - goban.points(0) - dead) > 2
            if (
                is_beside
                and len(goban.liberties(chain)) > 1
                and not has_room_for_two_eyes(goban, enclosure, dead)
            ):
                yield "race"
    for group in groups:
        eyes = [s for s in goban.spaces if goban.border(s) <= group]
        if len(eyes) > 1:
            yield "false eye"
    if any(len(space) >= OPEN_BORDER for space in living.components(living.neutral)):
        yield "open border"
    if any(len(group) >= LARGE and len(goban.liberties(group)) > 3 for group in groups):
        yield "large dead group"


def endings(folder: Path, size: int) -> Iterator[Position]:
    if size != 13:
        games = held_out(folder / ("ogs.sgf.gz" if size == 9 else "kgs.sgf.gz"))
        yield from (game.end for game in games if SCORER.is_due(game.end))
        return
    for seed in itertools.count():
        position, player = new_game("go:size=13,rules=japanese"), new_player("level:3", seed)
        while position.to_move:
            position.play(player.think(position).move)
        yield position


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("referee", type=Path)
    parser.add_argument("--each", type=int, default=10, help="endings of each kind and size")
    parser.add_argument("--games", type=int, default=MAX_GAMES, help="to look through on 13x13")
    arguments = parser.parse_args()
    found, right, by_peer = Counter[str](), Counter[str](), Counter[str]()
    with KataGo(arguments.folder) as small, KataGo(arguments.folder, arguments.referee) as referee:
        for size in (9, 13, 19):
            taken = Counter[str]()
            most = arguments.games if size == 13 else None
            for end in itertools.islice(endings(arguments.folder, size), most):
                kinds = kinds_of(end.sheet().goban, judge(small, end)[0])
                if (kind := next((k for k in kinds if taken[k] < arguments.each), None)) is None:
                    continue
                (dead, alive), ours = judge(referee, end), SCORER.propose(end)
                with GnuGo("japanese") as gnugo:
                    gnugo.load(go.write(end, GameInfo()).text.decode())
                    peers = set(map(end.parse_move, gnugo.stones("dead")))
                taken[kind] += 1
                right[kind] += dead <= ours and ours.isdisjoint(alive)
                by_peer[kind] += dead <= peers and peers.isdisjoint(alive)
                if wrong := (dead - ours) | (alive & ours):
                    print(
                        f"{end}\n{kind}: wrong at {' '.join(map(end.format_move, sorted(wrong)))}"
                    )
                if taken.total() == arguments.each * len(KINDS):
                    break
            print(f"{size}x{size}: {dict(taken)}", flush=True)
            found += taken
    print(f"{'':18}{'endings':>8}{'Plyground':>10}{'GNU Go':>8}")
    for kind in KINDS:
        print(f"{kind:18}{found[kind]:8}{right[kind]:10}{by_peer[kind]:8}")
    print(f"{'all':18}{found.total():8}{right.total():10}{by_peer.total():8}")


if __name__ == "__main__":
    main()
