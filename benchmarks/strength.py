"""Plays one of the matches that measure the searches' strength, on one core.

Every game goes into a log as it ends, and a second run continues from there.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from plyground import Side, StopFlag, new_game, new_player
from plyground.play.game_loop import play_game
from plyground.play.matches.openings import after_opening
from plyground.play.matches.series import Series


class Match(NamedTuple):
    game: str
    player: str
    opponent: str
    opening: int | None = None
    """How many moves of each random opening are played, if not all."""
    side: Side | None = None
    """The player's side in every game, if it does not change."""


GNU_GO = "gtp:gnugo --mode gtp --level 10 --chinese-rules --positional-superko"
KATAGO = "gtp:katago gtp -model {data}/katago-b6c96.bin.gz -config {data}/katago.cfg"
TIMED = " -override-config maxVisits=1000000,maxTime={},lagBuffer=0"
FOUR_STONES = "go:size=19,handicap=4,komi=0.5"
GOMOKU = "tictactoe:rows=15,cols=15,k=5"
KNIGHTS = "isolation:rows=7,cols=7,variant=knight"
QUEENS = "isolation:rows=7,cols=7"
MATCHES = {
    "go": Match("go", "mcts:time=0.4,model=none", GNU_GO),
    "network": Match("go", "mcts:time=0.25", GNU_GO),
    "playouts": Match("go", "mcts:time=0.05", "mcts:time=0.05,model=none"),
    "katago": Match("go", "mcts:time=0.5", KATAGO),
    "katago-timed": Match("go", "mcts:time=0.05", KATAGO + TIMED.format(0.05)),
    "katago-second": Match("go", "mcts:time=1", KATAGO + TIMED.format(1)),
    "anchor": Match("go", "level:6", GNU_GO),
    "19x19": Match("go:size=19", "mcts:time=0.3", GNU_GO),
    "four-stones": Match(FOUR_STONES, "mcts:time=1", GNU_GO, opening=0, side=Side.SECOND),
    "anchor-13": Match("go:size=13", "level:6", GNU_GO, opening=0),
    "katago-13": Match("go:size=13", "mcts:time=0.5", KATAGO),
    "katago-19": Match("go:size=19", "mcts:time=0.5", KATAGO),
    "othello": Match("othello", "alphabeta:time=0.1,model=none", "gtp:gtp-rhino --level=3"),
    "model": Match("othello", "alphabeta:time=1", "gtp:gtp-rhino --level=5"),
    "isolation": Match(KNIGHTS, "alphabeta:time=0.15,model=none", "alphabeta:time=0.15,plain=true"),
    "placing": Match(
        KNIGHTS, "alphabeta:time=0.15,model=none", "alphabeta:time=0.15,plain=true", opening=1
    ),
    "queens": Match(QUEENS, "alphabeta:time=0.01", "alphabeta:time=0.01,model=none"),
    "gomoku": Match(GOMOKU, "alphabeta:time=0.02", "alphabeta:time=0.02,plain=true"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("match", choices=MATCHES)
    parser.add_argument("log", type=Path)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--data", default=".", help="the folder with KataGo's network and settings")
    arguments = parser.parse_args()
    match = MATCHES[arguments.match]
    match = match._replace(opponent=match.opponent.format(data=arguments.data))
    series = Series(new_game(match.game), arguments.games, arguments.seed)
    arguments.log.touch()
    logged = [json.loads(line) for line in arguments.log.read_text().splitlines()]
    for usual in map(series.pairing, range(series.games)):
        pairing = replace(usual, a_side=match.side or usual.a_side)
        if pairing.index < len(logged):
            winner = logged[pairing.index]["winner"]
            series.record(pairing, winner and Side(winner))
            continue
        specs = {pairing.a_side: match.player, pairing.a_side.other: match.opponent}
        players = {side: new_player(specs[side], seed) for side, seed in pairing.seeds.items()}
        position = after_opening(series.start, pairing.opening[: match.opening])
        winner = play_game(position, players, StopFlag()).winner
        series.record(pairing, winner)
        moves = " ".join(map(position.format_move, position.moves))
        with arguments.log.open("a") as log:
            print(json.dumps({"side": pairing.a_side, "winner": winner, "moves": moves}), file=log)
    score = series.score
    share, low, high = (1 / (1 + 10 ** (-elo / 400)) for elo in (score.elo, *score.interval))
    print(f"{match.player} against {match.opponent}: {score}")
    print(f"{share:.1%} of the points (95% interval {low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
