"""Times `plyground review` on whole games of 9x9 Go, beside GNU Go's replay of the same files."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from plyground import Position, Side, new_game, new_player
from plyground.records.reading import record_of
from plyground.records.record import GameInfo

PAIRS = (("level:3", "level:4"), ("level:1", "level:2"), ("random", "random"))


def play_out(pair: tuple[str, str]) -> Position:
    """Plays a game to its end, even where a player would resign."""
    position = new_game("go")
    players = {side: new_player(pair[seed], seed) for seed, side in enumerate(Side)}
    while (side := position.to_move) is not None:
        position.play(players[side].think(position).move)
    return position


def seconds(*command: object) -> float:
    began = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    return time.perf_counter() - began


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.sgf")
        for pair in PAIRS:
            position = play_out(pair)
            path.write_bytes(record_of(position, GameInfo()).text)
            ours = seconds(sys.executable, "-m", "plyground", "review", path)
            theirs = seconds("gnugo", "--level", 10, "--replay", "both", "--infile", path)
            print(f"{len(position.moves)} moves: {ours:.1f} s; GNU Go {theirs:.1f} s")


if __name__ == "__main__":
    main()
