"""Compares the review's grades with a stronger network's losses, in held-out games of kyu players.

    python benchmarks/grades.py FOLDER REFEREE GAMES.sgf.gz LOG [--games N] [--skip N]

FOLDER has KataGo's settings, and REFEREE is its b18 network, which judges with no search. A move's
loss is the fall in its lead, and its best move is its policy's first. Its verdicts go into LOG, and
a second run takes them from there.
"""

import argparse
import json
import math
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from katago import KataGo
from network import held_out

from plyground import Position, StopFlag, new_game
from plyground.play.analysis.review import Review
from plyground.records.game_info import FIRST_DAN
from plyground.records.tree import GameTree

LOSS_BY_SIZE = {9: 5, 19: 8}
MIN_MOVES = 30


def verdicts(katago: KataGo, end: Position) -> dict[str, object]:
    """The referee's lead for Black, and its best move, in each position before the game's end."""
    position, leads, best = end.initial(), [], []
    for move in end.moves:
        if (label := katago.label(position)) is None:
            break
        leads.append(position.to_move.sign * label.lead)
        best.append(int(label.policy.argmax()))
        position.play(move)
    moves = " ".join(map(end.format_move, end.moves))
    return {"game": end.spec, "moves": moves, "leads": leads, "best": best}


def refereed(arguments: argparse.Namespace) -> Iterator[dict]:
    arguments.log.touch()
    logged = [json.loads(line) for line in arguments.log.read_text().splitlines()]
    yield from logged[arguments.skip :][: arguments.games]
    if len(logged) >= (wanted := arguments.skip + arguments.games):
        return
    ends = [
        game.end
        for game in held_out(arguments.games_file)
        if any(level is not None and level < FIRST_DAN for level in game.levels)
        and len(game.end.moves) >= MIN_MOVES
        and game.end.initial().key == new_game(game.end.spec).key
    ]
    with KataGo(arguments.folder, arguments.referee) as katago:
        for number, end in list(enumerate(ends))[len(logged) : wanted]:
            with arguments.log.open("a") as log:
                print(json.dumps(found := verdicts(katago, end)), file=log)
            if number >= arguments.skip:
                yield found


def timed_review(end: Position) -> tuple[Review, float, float]:
    """A game's review, with the seconds until every position had a value, and until its end."""
    started, first_pass = time.perf_counter(), []
    review = Review(GameTree.from_position(end))

    def note_time() -> None:
        if not first_pass and review.evaluation(len(end.moves)):
            first_pass.append(time.perf_counter() - started)

    review.run(StopFlag(), note_time)
    return review, first_pass[0], time.perf_counter() - started


def report(name: str, hits: list[bool]) -> None:
    share = statistics.mean(hits)
    error = 1.96 * math.sqrt(share * (1 - share) / len(hits))
    print(f"{name}: {share:.1%} ± {error:.1%} of {len(hits)} are graded a mistake or worse")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name in ("folder", "referee", "games_file", "log"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--skip", type=int, default=0, help="games that the grades were set on")
    arguments = parser.parse_args()
    games = list(refereed(arguments))
    bad, best, seconds = [], [], []
    for game in games:
        end, leads = new_game(game["game"], game["moves"]), game["leads"]
        review, first_pass, whole = timed_review(end)
        seconds.append((first_pass, whole))
        for each, before, after, first in zip(review.graded(), leads, leads[1:], game["best"]):  # noqa: B905
            if each.move == first:
                best.append(each.grade.is_mistake)
            elif each.side.sign * (before - after) > LOSS_BY_SIZE[end.rows]:
                bad.append(each.grade.is_mistake)
    report("moves that lose much", bad)
    report("the referee's best moves", best)
    first_pass, whole = map(max, zip(*seconds, strict=True))
    print(
        f"{len(games)} games; the slowest first pass {first_pass:.1f} s, and review {whole:.1f} s"
    )


if __name__ == "__main__":
    main()
