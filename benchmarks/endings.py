"""Plays whole games against GNU Go, which also judges how Plyground's player ends them.

    python benchmarks/endings.py PLAYER GAME... [--games N]

Advice to resign is noted and not taken, so that the end of the game shows whether it was right.
"""

import argparse
from collections import Counter

from gnugo import GnuGo

from plyground import Position, Side, new_game, new_player
from plyground.games import parse_game

LEVEL = 1
"""GNU Go's. It reads life and death at every level, and at 10 a game takes half a minute."""
COLOURS = {Side.FIRST: "black", Side.SECOND: "white"}
COLUMNS = {
    "won": "games won",
    "agreed": "games whose margin is the one that GNU Go counts",
    "open": "games in which it passed where GNU Go would play a move worth a point or more",
    "idle": "moves inside a territory, made when GNU Go in the player's place would have passed",
    "idle_early": "those of them made before it had advised resigning",
    "moves": "all the player's moves",
    "resigned": "games in which it advised resigning",
    "wrongly": "those of them that it went on to win",
}


def play(spec: str, player_spec: str, seed: int, verbose: bool) -> Counter[str]:
    position, player, side = new_game(spec), new_player(player_spec, seed), list(Side)[seed % 2]
    tally: Counter[str] = Counter()
    with GnuGo(parse_game(spec).values["rules"], LEVEL) as gnugo:
        gnugo.start(position)
        gnugo.ask(f"set_random_seed {seed}")
        while mover := position.to_move:
            if mover is not side:
                position.play(position.parse_move(gnugo.ask(f"genmove {COLOURS[mover]}")))
                continue
            result = player.think(position)
            move = position.format_move(result.move)
            tally["moves"] += 1
            tally["resigned"] |= result.resign
            if move != "pass" and is_idle(gnugo, position, move):
                tally["idle"] += 1
                tally["idle_early"] += not tally["resigned"]
                if verbose:
                    print(f"{position}\n{COLOURS[side]} idles at {move}")
            if move == "pass" and (left := move_left(gnugo, position)):
                tally["open"] = 1
                if verbose:
                    print(f"{position}\n{COLOURS[side]} passes, and leaves {left}")
            position.play(result.move)
            gnugo.ask(f"play {COLOURS[mover]} {move}")
        outcome = position.outcome()
        assert outcome is not None
        tally["agreed"] += outcome.margin == gnugo.margin()
        if verbose and not tally["agreed"]:
            print(f"{position}\nPlyground counts {outcome.margin}, GNU Go {gnugo.margin()}")
    tally["won"] += outcome.winner is side
    tally["wrongly"] += tally["resigned"] and tally["won"]
    return tally


def is_idle(gnugo: GnuGo, position: Position, move: str) -> bool:
    """Asked only after GNU Go's own pass or with half the board filled, since it is slow."""
    assert position.to_move
    is_late = position.cells().count(0) < position.pass_move / 2
    if not (is_late or position.pass_move in position.moves[-1:]):
        return False
    if its_move(gnugo, position) is not None:
        return False
    owners = gnugo.ask(f"initial_influence {COLOURS[position.to_move]} territory_value").split()
    return abs(float(owners[position.parse_move(move)])) >= 1


def move_left(gnugo: GnuGo, position: Position) -> str | None:
    move = its_move(gnugo, position)
    if move is None:
        return None
    values = gnugo.ask("top_moves").split()
    return move if float(values[1]) >= 1 else None


def its_move(gnugo: GnuGo, position: Position) -> str | None:
    assert position.to_move
    move = gnugo.ask(f"reg_genmove {COLOURS[position.to_move]}")
    return None if move.lower() == "pass" else move


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player")
    parser.add_argument("specs", nargs="+", metavar="game")
    parser.add_argument("--games", type=int, default=20, help="of each kind")
    parser.add_argument("--verbose", action="store_true", help="show each board that is faulted")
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
