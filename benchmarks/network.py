"""Measures the shipped Go networks on people's games that they did not learn from.

    python benchmarks/network.py OGS.sgf.gz

It prints the search's speed, and how well moves are predicted at each rank.
"""

import argparse
import gzip
import math
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from plyground import Position, Side, new_game, new_player
from plyground.games.ranks import RANKS
from plyground.learning.network.ranks import Levels, are_reversed, levels_in
from plyground.learning.network.samples import is_held_out
from plyground.models.choice import shipped
from plyground.models.loading import network_evaluator
from plyground.models.model_file import Model
from plyground.records import reading
from plyground.records.formats.sgf.go import final_position
from plyground.records.library.store import Entry
from plyground.records.record import Record

BANDS = ("25k", "15k", "5k", "1d")


class Game(NamedTuple):
    end: Position
    levels: Levels
    result: str


def held_out(path: Path) -> list[Game]:
    records = (item for item, _done in reading.read(gzip.decompress(path.read_bytes())))
    entries, kept = [], []
    for record in (each for each in records if isinstance(each, Record)):
        entries.append(Entry(0, record.game, record.info, len(record.moves), b"", False))
        if is_held_out(record.moves):
            kept.append((entries[-1], record))
    is_reversed = are_reversed(entries)
    return [
        Game(end, levels_in(entry, is_reversed), entry.info.result)
        for entry, record in kept
        if (end := final_position(record.text)).moves == record.moves
    ]


def sample_moves(game: Game, every: int, first: int) -> Iterator[tuple[Position, int, int]]:
    """One position in `every`, each with the rank of the person to move, and their move."""
    position = game.end.initial()
    for ply, move in enumerate(game.end.moves):
        level = game.levels[position.to_move is Side.SECOND]
        if level is not None and ply % every == first % every:
            yield position, level, move
        position.play(move)


def move_loss(
    network: Model, position: Position, level: int | None, move: int
) -> tuple[float, bool]:
    """The policy's loss on a move in nats, and whether that is its first choice of legal move."""
    logits = network_evaluator(network, position, rank=level).predict(position, 2).logits
    legal = position.legal_moves()
    total = np.logaddexp.reduce([logits[each] for each in legal])
    return total - logits[move], max(legal, key=logits.__getitem__) == move


def predictions(games: list[Game], every: int) -> None:
    people, best = shipped("go-ranks"), shipped("go")
    rows = defaultdict(list)
    for number, game in enumerate(games):
        for position, level, move in sample_moves(game, every, number):
            band = "1d" if level > 0 else BANDS[min(max((level + 29) // 10, 0), 2)]
            others = [move_loss(people, position, RANKS[each], move)[0] for each in BANDS]
            row = *move_loss(people, position, level, move), *others
            rows[band].append((*row, move_loss(best, position, None, move)[0]))
    rows["all"] = [row for band in BANDS for row in rows[band]]
    names = ("moves", "predicted", "own rank", *BANDS, "strong")
    print("band ", *(f"{name:>9}" for name in names))
    for band in (*BANDS, "all"):
        loss, right, *losses = np.mean(rows[band], 0)
        print(f"{band:5} {len(rows[band]):9} {right:9.1%}", *(f"{x:9.3f}" for x in (loss, *losses)))
    print(f"standard error of the share: {math.sqrt(right * (1 - right) / len(rows['all'])):.1%}")


def speed() -> None:
    position = new_game("go", "E5 C5 G4 E7 F6 F7 G6 G7 D3 C4")
    new_player("mcts:sims=1").think(position)
    for threads in (1, 2):
        result = new_player(f"mcts:sims=4000,threads={threads}", seed=1).think(position)
        print(f"{threads} thread(s): {result.nodes / result.seconds:,.0f} simulations a second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--every", type=int, default=10, help="take one move in so many")
    arguments = parser.parse_args()
    speed()
    games = held_out(arguments.games)
    predictions(games, arguments.every)


if __name__ == "__main__":
    main()
