"""Checks the coach's reasons in the logs of benchmarks/coach.py, with code that is not the coach's.

    python benchmarks/reasons.py LOG...

GNU Go reads the captures of Go. All else is checked by plain searches and counts on the board.
"""

import argparse
import json
from collections import Counter
from contextlib import closing
from itertools import product
from pathlib import Path

from plyground import Position, Side, new_game, new_player
from plyground.gtp.client import Client
from plyground.gtp.command_line import parse_command

AROUND = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
BESIDE = [step for step in AROUND if 0 in step]


def played(position: Position, *moves: int | str) -> Position:
    position = position.copy()
    for move in moves:
        position.play(position.parse_move(move) if isinstance(move, str) else move)
    return position


def near(board: Position, cell: int, steps: list[tuple[int, int]]) -> list[int]:
    places = ((cell // board.cols + down, cell % board.cols + right) for down, right in steps)
    return [r * board.cols + c for r, c in places if 0 <= r < board.rows and 0 <= c < board.cols]


def flood(board: Position, start: int, content: int, steps: list[tuple[int, int]]) -> set[int]:
    """The cells with that content which can be reached from `start`."""
    cells, found, edge = board.cells(), set(), {start}
    while edge := {n for c in edge for n in near(board, c, steps) if cells[n] == content} - found:
        found |= edge
    return found


def choice(board: Position) -> int:
    return len(set(board.legal_moves()) - {board.pass_move})


def wins(board: Position, side: Side, plies: int) -> bool:
    """Whether a side can force a win within that many plies."""
    if board.to_move is None or not plies:
        return board.to_move is None and board.outcome().winner is side
    results = (wins(played(board, move), side, plies - 1) for move in board.legal_moves())
    return any(results) if board.to_move is side else all(results)


def series_wins(board: Position, side: Side, line: list[int]) -> bool:
    """Whether, after the line's first move, every reply loses at once or to the rest of it."""
    board = played(board, line[0])
    holding = [move for move in board.legal_moves() if not wins(played(board, move), side, 1)]
    if not holding:
        return wins(board, side, 0) or board.to_move is not None
    return holding == line[1:2] and series_wins(played(board, line[1]), side, line[2:])


def wins_deeply(board: Position, side: Side, plies: int) -> bool:
    value = new_player(f"alphabeta:plain=true,depth={plies}").think(board).value
    return value == (1 if board.to_move is side else -1)


def gets_corner(board: Position, side: Side, moves: int) -> bool:
    if board.to_move is None or not moves:
        return False
    if board.to_move is side:
        legal = board.legal_moves()
        return bool({0, 7, 56, 63} & {*legal}) or any(
            gets_corner(played(board, m), side, moves - 1) for m in legal
        )
    return all(gets_corner(played(board, move), side, moves) for move in board.legal_moves())


def margin(board: Position, side: Side, low: float = -64, high: float = 64) -> float:
    """A side's final margin, by plain alpha-beta."""
    if board.to_move is None:
        return side.sign * board.outcome().margin
    is_own = board.to_move is side
    for move in sorted(board.legal_moves(), key=lambda each: choice(played(board, each))):
        value = margin(played(board, move), side, low, high)
        low, high = (max(low, value), high) if is_own else (low, min(high, value))
        if low >= high:
            break
    return low if is_own else high


def frontier(board: Position, side: Side) -> int:
    cells, own = board.cells(), 1 if side is Side.FIRST else 2
    return sum(
        c == own and 0 in (cells[n] for n in near(board, at, AROUND)) for at, c in enumerate(cells)
    )


def threats(board: Position, side: Side) -> int:
    """How many cells would complete a row for the side that has just moved, whatever the reply."""
    replies = (played(board, reply) for reply in board.legal_moves())
    return len({m for b in replies for m in b.legal_moves() if wins(played(b, m), side, 0)})


def open_threes(board: Position, move: int) -> int:
    """The directions in which a move of Gomoku makes a three with room for a straight four."""
    own, cells, size, count = board.to_move.sign % 3, played(board, move).cells(), board.cols, 0
    for down, right in AROUND[:4]:
        places = ((move // size + down * n, move % size + right * n) for n in range(-4, 5))
        held = (cells[r * size + c] for r, c in places if 0 <= r < size and 0 <= c < size)
        text = "".join("x" if each == own else "o" if each else "." for each in held)
        count += any(shape in text for shape in (".xxx..", "..xxx.", ".xx.x.", ".x.xx."))
    return count


def open_twos(board: Position, own: int) -> set[tuple[int, int]]:
    """The pairs of stones that are alone in the middle four of six points in a row."""
    cells, size, pairs = board.cells(), board.cols, set()
    for start, (down, right) in product(range(size * size), AROUND[4:]):
        places = [(start // size + down * n, start % size + right * n) for n in range(6)]
        six = [r * size + c for r, c in places if 0 <= r < size and 0 <= c < size]
        stones = [cell for cell in six if cells[cell]]
        if len(six) == 6 and [cells[cell] for cell in six[1:5] if cell in stones] == [own, own]:
            pairs |= {tuple(stones)} if len(stones) == 2 else set()
    return pairs


def is_cut(board: Position, cell: int) -> bool:
    cells = board.cells()
    beside = [n for n in near(board, cell, BESIDE) if cells[n] == 3 - cells[cell]]
    return len({frozenset({n} | flood(board, n, cells[n], BESIDE)) for n in beside}) > 1


def walls_of(board: Position, cell: int) -> set[int]:
    space = {cell} | flood(board, cell, 0, BESIDE)
    return {board.cells()[n] for each in space for n in near(board, each, BESIDE)} - {0}


def closes(closed: Position, left: Position, own: int, count: int) -> bool:
    """Whether one board has a territory of that size where the other has none."""
    empty = (
        cell for cell in range(closed.pass_move) if not closed.cells()[cell] + left.cells()[cell]
    )
    return any(
        len({cell} | flood(closed, cell, 0, BESIDE)) == count
        and walls_of(closed, cell) == {own} != walls_of(left, cell)
        for cell in empty
    )


def gnu_go_says(gnu_go: Client, board: Position, point: str, is_attack: bool) -> bool:
    """Whether the side to move captures the chain, or as its owner saves it."""
    gnu_go.ask_all([f"boardsize {board.rows}", "clear_board"])
    for number, move in enumerate(board.moves):
        gnu_go.ask(f"play {'bw'[number % 2]} {board.format_move(move)}")
    if not board.cells()[board.parse_move(point)]:
        return is_attack
    answers = {q: gnu_go.ask(f"{q} {point}")[0] for q in ("attack", "owl_attack", "defend")}
    if is_attack:
        return answers["attack"] != "0" or answers["owl_attack"] != "0"
    return answers["defend"] != "0"


def is_true(gnu_go: Client, fact: dict) -> bool:
    before = played(new_game(fact["game"]), *fact["moves"])
    board, side, text, v = (
        played(before, fact["move"]),
        before.to_move,
        fact["text"],
        fact["values"],
    )
    own, cell = 1 if side is Side.FIRST else 2, before.parse_move

    def rooms() -> list[int]:
        end = played(before, *fact["line"])
        ours, theirs = (flood(end, end.cells().index(piece), 0, AROUND) for piece in (own, 3 - own))
        return [] if ours & theirs else [len(ours), len(theirs)]

    def nearer() -> list[int]:
        end = played(board, v["reply"])
        fronts, seen, counts = [{end.cells().index(n)} for n in (own, 3 - own)], set(), [0, 0]
        while any(fronts):
            fronts = [
                {n for c in front for n in near(end, c, AROUND) if not end.cells()[n]} - seen
                for front in fronts
            ]
            counts = [counts[n] + len(fronts[n] - fronts[1 - n]) for n in (0, 1)]
            seen |= fronts[0] | fronts[1]
        return counts

    checks = {
        "two open threes": lambda: open_threes(board, cell(v["move"])) > 1,
        "misses an attack": lambda: open_threes(before, cell(v["move"])) > 0,
        "opponent attack": lambda: open_threes(board, cell(v["move"])) > 0,
        "an open two": lambda: any(
            open_twos(board, 3 - own) - open_twos(played(before, v["move"]), 3 - own)
        ),
        "fewer open twos": lambda: (
            sum(fact["move"] in two for two in open_twos(board, own))
            < sum(cell(v["move"]) in two for two in open_twos(played(before, v["move"]), own))
        ),
        "are nearer": lambda: nearer() == [v["ours"], v["theirs"]],
        "gives up the corner": lambda: cell(v["corner"]) in board.legal_moves(),
        "gives up a corner in": lambda: gets_corner(board, side.other, v["count"]),
        "could have taken the corner": lambda: cell(v["corner"]) in before.legal_moves(),
        "loses the game by": lambda: (
            margin(board, side, -v["count"] - 1, -v["count"] + 1) == -v["count"]
        ),
        "only draws": lambda: margin(board, side, -1, 1) == 0 < margin(before, side, 0, 1),
        "{ours} of its own": lambda: (
            [choice(played(board, v["reply"])), choice(board)] == [v["ours"], v["theirs"]]
        ),
        "gives the opponent": lambda: (
            [choice(board), choice(played(before, v["better"]))] == [v["count"], v["fewer"]]
        ),
        "next to the empty corner": lambda: (
            fact["move"] in near(board, cell(v["corner"]), AROUND)
            and not board.cells()[cell(v["corner"])]
        ),
        "beside empty squares": lambda: (
            [frontier(b, side) for b in (board, played(before, v["better"]))]
            == [v["count"], v["fewer"]]
        ),
        "the reply leaves it": lambda: wins(board, side.other, 1),
        "walled the opponent in": lambda: rooms() == [v["ours"], v["theirs"]],
        "leaves open a territory": lambda: closes(
            played(before, v["move"]), board, own, v["count"]
        ),
        "second line": lambda: (
            1 in [min(n, board.cols - 1 - n) for n in divmod(fact["move"], board.cols)]
            and not any(before.cells()[n] for n in near(board, fact["move"], AROUND))
        ),
        "walled in": lambda: rooms() == [v["ours"], v["theirs"]],
        "can leave it without": lambda: wins_deeply(board, side.other, 2 * v["count"] - 1),
        "misses a win in": lambda: wins_deeply(before, side, 2 * v["count"] - 1),
        "is only": lambda: choice(played(board, v["reply"])) == v["count"],
        "won at once": lambda: wins(played(before, v["move"]), side, 0),
        "does not block": lambda: wins(played(board, v["move"]), side.other, 0),
        "allows a fork": lambda: threats(played(board, v["move"]), side.other) > 1,
        "misses a fork": lambda: threats(played(before, v["move"]), side) > 1,
        "allows a winning series": lambda: series_wins(board, side.other, fact["line"][1:]),
        "misses a winning series": lambda: series_wins(before, side, fact["line"]),
        "gets away": lambda: gnu_go_says(gnu_go, board, v["point"], False),
        "could have been": lambda: gnu_go_says(gnu_go, before, v["point"], True),
        "{point}": lambda: gnu_go_says(gnu_go, board, v["point"], True),
        "lets the opponent cut": lambda: is_cut(played(board, v["reply"]), cell(v["reply"])),
        "misses the cut": lambda: is_cut(played(before, v["move"]), cell(v["move"])),
        "its own territory": lambda: walls_of(before, fact["move"]) == {own},
        "the opponent's territory": lambda: walls_of(before, fact["move"]) == {3 - own},
        "first line": lambda: (
            len(n := near(board, fact["move"], BESIDE)) < 4
            and 3 - own not in (before.cells()[c] for c in n)
        ),
    }
    return next(check for words, check in checks.items() if words in text)()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("logs", type=Path, nargs="+")
    verdicts = Counter()
    with closing(Client(parse_command("gnugo --mode gtp"))) as gnu_go:
        for log in parser.parse_args().logs:
            for line in log.read_text().splitlines():
                verdicts[is_confirmed := is_true(gnu_go, json.loads(line))] += 1
                if not is_confirmed:
                    print(line)
    print(f"{verdicts[True]} of {verdicts.total()} reasons are confirmed")


if __name__ == "__main__":
    main()
