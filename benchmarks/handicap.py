"""Finds the handicap at which two players of 19x19 Go are even. One stone is one rank.

    python benchmarks/handicap.py PLAYER OPPONENT LOG [--games N] [--stones GUESS]

Nobody resigns, so GNU Go needs --never-resign. A game gives an estimate, which is its handicap
plus its margin in stones, unless it ends in a cycle. The next game is played at the mean of the
estimates so far. Every game goes into the log as it ends, and a second run continues from there.
"""

import argparse
import json
import math
import statistics
from pathlib import Path

from plyground import Position, Side, StopFlag, new_game, new_player
from plyground.games.go.handicap import MAX_HANDICAP
from plyground.play.game_loop import take_turn

KOMI = 6.5
STONE = 2 * KOMI
"""The points that one more stone is worth."""


def start_for(stones: float) -> tuple[Position, Side, float]:
    """The game in which the player gives about that many stones, its side, and the true number.

    Moving first with no komi is worth half a stone.
    """
    placed = min(math.floor(abs(stones)) + 1, MAX_HANDICAP)
    spec = f"go:size=19,rules=japanese,komi=0.5,handicap={placed if placed > 1 else 0}"
    side = Side.SECOND if stones > 0 else Side.FIRST
    return new_game(spec), side, math.copysign(placed - 0.5, -side.sign)


def play(stones: float, player: str, opponent: str, seed: int) -> dict[str, object]:
    position, side, given = start_for(stones)
    players = {side: new_player(player, 2 * seed), side.other: new_player(opponent, 2 * seed + 1)}
    while mover := position.to_move:
        position.play(take_turn(players[mover], position, StopFlag(), may_resign=False).move)
    margin = side.sign * (position.outcome().margin or 0)
    moves = " ".join(map(position.format_move, position.moves))
    return {"game": position.spec, "given": given, "margin": margin, "moves": moves}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("player")
    parser.add_argument("opponent")
    parser.add_argument("log", type=Path)
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--stones", type=float, default=0, help="what the player gives at first")
    arguments = parser.parse_args()
    arguments.log.touch()
    games = [json.loads(line) for line in arguments.log.read_text().splitlines()]

    def estimates() -> list[float]:
        return [game["given"] + game["margin"] / STONE for game in games if game["margin"]]

    while len(games) < arguments.games:
        stones = statistics.mean([arguments.stones] * 2 + estimates())
        games.append(play(stones, arguments.player, arguments.opponent, len(games)))
        with arguments.log.open("a") as log:
            print(json.dumps(games[-1]), file=log)
    error = 1.96 * statistics.stdev(estimates()) / math.sqrt(len(estimates()))
    won = sum(game["margin"] > 0 for game in games)
    print(f"{arguments.player} can give {arguments.opponent}", end=" ")
    print(f"{statistics.mean(estimates()):.1f} stones, ±{error:.1f}; it won {won} of {len(games)}")


if __name__ == "__main__":
    main()
