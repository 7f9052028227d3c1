"""Plays whole games against GNU Go, which also checks how Plyground's player ends them.

    python benchmarks/endings.py PLAYER GAME... [--games N]

A wish to resign is counted but not granted, so that the game's end shows whether it was right.
"""

import argparse
from collections import Counter

from gnugo import GnuGo

from plyground import Position, Side, new_game, new_player
from plyground.games import parse_game

LEVEL = 1
"""GNU Go's level. It reads life and death at every level, and at 10 a game takes half a minute."""
COLOURS = {Side.FIRST: "black", Side.SECOND: "white"}
COLUMNS = {
    "won": "games won",
    "agreed": "games whose margin is the one that GNU Go counts",
    "open": "games in which it passed where GNU Go would play a move worth a point or more",
    "pointless": "moves inside a territory, where GNU Go would have passed",
    "pointless_early": "those of them made before it would have resigned",
    "moves": "all the player's moves",
    "resigned": "games in which it would have resigned",
    "wrongly": "those of them that it went on to win",
}


def play(spec: str, player_spec: str, seed: int, verbose: bool) -> Counter[str]:
    position, player, side = new_game(spec), new_player(player_spec, seed), list(Side)[seed % 2]
    counts: Counter[str] = Counter()
    with GnuGo(parse_game(spec).values["rules"], LEVEL) as gnugo:
        gnugo.start(position)
        gnugo.ask(f"set_random_seed {seed}")
        while mover := position.to_move:
            if mover is not side:
                position.play(position.parse_move(gnugo.ask(f"genmove {COLOURS[mover]}")))
                continue
            result = player.think(position)
            move = position.format_move(result.move)
            counts["moves"] += 1
            counts["resigned"] |= result.resign
            if move != "pass" and is_pointless(gnugo, position, move):
                counts["pointless"] += 1
                counts["pointless_early"] += not counts["resigned"]
                if verbose:
                    print(f"{position}\n{COLOURS[side]} wastes a move at {move}")
            if move == "pass" and (missed := missed_move(gnugo, position)):
                counts["open"] = 1
                if verbose:
                    print(f"{position}\n{COLOURS[side]} passes, and misses {missed}")
            position.play(result.move)
            gnugo.ask(f"play {COLOURS[mover]} {move}")
        outcome = position.outcome()
        assert outcome is not None
        counts["agreed"] += outcome.margin == gnugo.margin()
        if verbose and not counts["agreed"]:
            print(f"{position}\nPlyground counts {outcome.margin}, GNU Go {gnugo.margin()}")
    counts["won"] += outcome.winner is side
    counts["wrongly"] += counts["resigned"] and counts["won"]
    return counts


def is_pointless(gnugo: GnuGo, position: Position, move: str) -> bool:
    """Whether the move is inside a territory, where GNU Go would pass.

    Asking is slow, so it is done only after GNU Go's own pass or with half the board filled.
    """
    assert position.to_move
    is_late = position.cells().count(0) < position.pass_move / 2
    if not (is_late or position.pass_move in position.moves[-1:]):
        return False
    if gnugo_move(gnugo, position) is not None:
        return False
    owners = gnugo.ask(f"initial_influence {COLOURS[position.to_move]} territory_value").split()
    return abs(float(owners[position.parse_move(move)])) >= 1


def missed_move(gnugo: GnuGo, position: Position) -> str | None:
    """GNU Go's move here, if it is worth a point or more."""
    move = gnugo_move(gnugo, position)
    if move is None:
        return None
    values = gnugo.ask("top_moves").split()
    return move if float(values[1]) >= 1 else None


def gnugo_move(gnugo: GnuGo, position: Position) -> str | None:
    assert position.to_move
    move = gnugo.ask(f"reg_genmove {COLOURS[position.to_move]}")
    return None if move.lower() == "pass" else move


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player")
    parser.add_argument("specs", nargs="+", metavar="game")
    parser.add_argument("--games", type=int, default=20, help="of each kind")
    parser.add_argument("--verbose", action="store_true", help="show the board at each fault")
    arguments = parser.parse_args()
    total: Counter[str] = Counter()
    specs = (spec for spec in arguments.specs for _ in range(arguments.games))
    for seed, spec in enumerate(specs):
        total += play(spec, arguments.player, seed, arguments.verbose)
    print(f"{arguments.player}, {arguments.games * len(arguments.specs)} games")
    for key, meaning in COLUMNS.items():
        print(f"{total[key]:6}  {meaning}")


if __name__ == "__main__":
    main()
