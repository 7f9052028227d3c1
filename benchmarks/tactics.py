"""Compares Plyground with GNU Go on ladders, nets, snapbacks and races from real games.

    python benchmarks/tactics.py FOLDER [--player SPEC] [--each N]

The folder has kgs.sgf.gz and KataGo's files. A problem is a position of a held-out game in which
the move played has one of those shapes, and KataGo's network is sure of the same move. Any move to
which it gives a tenth of its policy is right. A lost ladder is a position in which neither of them
runs, and there every move but running is right.
"""

import argparse
import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from gnugo import GnuGo
from katago import KataGo
from network import Game, held_out

from plyground import Position, new_player
from plyground.games import Cell
from plyground.games.go.goban import Goban, Points, opponent
from plyground.gtp.dialects import COLOURS
from plyground.learning.network.teacher import commands_for

KINDS = ("ladder", "lost ladder", "net", "snapback", "race")
SURE, RIGHT, NEVER = 0.6, 0.1, 0.02
"""Shares of KataGo's policy."""
MIN_LADDER = 4
"""The fewest ataris that count as a ladder."""
RACE_STONES, RACE_LIBERTIES = 4, (2, 3, 4)


def after(position: Position, move: int) -> Position | None:
    if position.why_illegal(move):
        return None
    position = position.copy()
    position.play(move)
    return position


def goban_of(position: Position) -> Goban:
    return Goban(position.rows, bytes(position.cells()))


def chain_at(goban: Goban, stone: int) -> Points:
    return next(chain for chain in goban.chains if stone in chain)


def ladder_length(position: Position, stone: int) -> int:
    """The ataris with which a chain in atari, whose owner is to move, is caught. 0 if it is not."""
    goban = goban_of(position)
    chain = chain_at(goban, stone)
    attackers = goban.border(chain) - goban.liberties(chain)
    if any(len(goban.liberties(each)) == 1 for each in goban.chains if each & attackers):
        return 0
    if (run := after(position, min(goban.liberties(chain)))) is None:
        return 1
    goban = goban_of(run)
    liberties = goban.liberties(chain_at(goban, stone))
    if len(liberties) != 2:
        return int(len(liberties) < 2)
    chases = filter(None, (after(run, point) for point in liberties))
    return min(filter(None, (ladder_length(each, stone) for each in chases)), default=-1) + 1


def kind_of(position: Position, move: int) -> tuple[str, int] | None:
    """The shape that a move has, if any, and the point that the problem is about."""
    goban, colour, played = goban_of(position), Cell.of(position.to_move), after(position, move)
    free = {chain: goban.liberties(chain) for chain in goban.chains}
    own = [chain for chain in free if goban.colour_of(chain) == colour]
    for chain in own:
        is_new_atari = len(free[chain]) == 1 and position.moves[-1] in goban.border(chain)
        is_left = is_new_atari and move not in free[chain]
        if is_left and ladder_length(position, min(chain)) >= MIN_LADDER:
            return "lost ladder", min(free[chain])
    for chain in (each for each in free if goban.colour_of(each) == opponent(colour)):
        liberties, stone = free[chain], min(chain)
        if (
            move in liberties
            and len(liberties) == 2
            and len(chain) > 1
            and _snaps(played, move, stone)
        ):
            return "snapback", move
        if move in liberties and len(liberties) == 2 and ladder_length(played, stone) >= MIN_LADDER:
            return "ladder", move
        if len(liberties) == 2 and _nets(position, played, move, stone, liberties):
            return "net", move
        if move in liberties and len(chain) >= RACE_STONES and len(liberties) in RACE_LIBERTIES:
            rivals = (
                each for each in own if len(each) >= RACE_STONES and each & goban.border(chain)
            )
            if any(len(free[each]) == len(liberties) for each in rivals):
                return "race", move
    return None


def _snaps(played: Position, move: int, stone: int) -> bool:
    """Whether the new stone can be taken, and its taker then be taken with the chain on `stone`."""
    goban = goban_of(played)
    liberties = goban.liberties(chain_at(goban, move))
    taken = after(played, min(liberties)) if len(liberties) == 1 else None
    retaken = after(taken, move) if taken else None
    return retaken is not None and retaken.cells()[stone] == Cell.EMPTY


def _nets(position: Position, played: Position, move: int, stone: int, liberties: Points) -> bool:
    """Whether no ladder catches the chain, and after a move beside both liberties it cannot run."""
    if not liberties <= set(goban_of(position).neighbours[move]):
        return False
    if any(ladder_length(each, stone) for p in liberties if (each := after(position, p))):
        return False
    for run in filter(None, (after(played, point) for point in liberties)):
        goban = goban_of(run)
        left = goban.liberties(chain_at(goban, stone))
        chases = filter(None, (after(run, point) for point in left))
        if len(left) > 2 or (len(left) == 2 and not any(ladder_length(c, stone) for c in chases)):
            return False
    return True


def candidates(game: Game) -> Iterator[tuple[str, Position, int]]:
    position = game.end.initial()
    for move in game.end.moves:
        if position.moves and move != position.pass_move and (found := kind_of(position, move)):
            yield found[0], position.copy(), found[1]
        position.play(move)


def problems(folder: Path, each: int) -> dict[str, list[tuple[Position, set[int]]]]:
    """Up to `each` problems of every kind, with their right moves. A game gives one of a kind."""
    games, found = held_out(folder / "kgs.sgf.gz"), defaultdict(list)
    random.Random(1).shuffle(games)
    with KataGo(folder) as katago:
        for game in itertools.takewhile(lambda _: any(len(found[k]) < each for k in KINDS), games):
            done = {kind for kind in KINDS if len(found[kind]) == each}
            for kind, position, point in candidates(game):
                if kind in done or (label := katago.label(position)) is None:
                    continue
                if kind == "lost ladder" and label.policy[point] < NEVER:
                    right = set(position.legal_moves()) - {point}
                elif kind != "lost ladder" and label.policy[point] >= SURE:
                    right = {move for move, share in enumerate(label.policy) if share >= RIGHT}
                else:
                    continue
                found[kind].append((position, right))
                done.add(kind)
    return found


def gnugo_move(position: Position) -> int:
    with GnuGo(position.parsed_spec.values["rules"]) as gnugo:
        for command in commands_for(position):
            if not command.startswith("kata"):
                gnugo.ask(command)
        return position.parse_move(gnugo.ask(f"genmove {COLOURS[position.to_move]}"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--player", default="mcts:time=0.3")
    parser.add_argument("--each", type=int, default=20, help="the problems of each kind")
    arguments = parser.parse_args()
    print(f"{'':12} problems Plyground GNU Go")
    for kind, cases in problems(arguments.folder, arguments.each).items():
        solved: Counter[str] = Counter()
        for position, right in cases:
            solved["ours"] += new_player(arguments.player, seed=1).think(position).move in right
            solved["theirs"] += gnugo_move(position) in right
        print(f"{kind:12} {len(cases):8} {solved['ours']:9} {solved['theirs']:6}", flush=True)


if __name__ == "__main__":
    main()
