"""Measures a game's levels.

python benchmarks/levels.py steps GAME [LEVEL...]    each level against the one below
python benchmarks/levels.py times GAME               the slowest move of each level
python benchmarks/levels.py adaptive GAME [LEVEL...] with each level playing as the user
"""

import argparse
import statistics

from plyground import StopFlag, new_game, new_player
from plyground.games import level_set_of
from plyground.play.matches.match import play_pairing, play_series
from plyground.play.matches.series import DRAW, LOSS, WIN, Series, points_of
from plyground.rating.elo import Score
from plyground.rating.history import RatingHistory

PLACEMENT_GAMES = 8
"""The number of games after which `adaptive` should have found the user's level."""


def steps(game: str, level: int, arguments: argparse.Namespace) -> None:
    below, results = f"level:{level - 1}" if level > 1 else "random", []
    for run in range(arguments.runs or 1):
        series = Series(new_game(game), arguments.games or 200, arguments.seed + run)
        play_series(series, f"level:{level}", below, workers=arguments.workers)
        results += series.results
    score = Score(*map(results.count, (WIN, DRAW, LOSS)))
    print(f"{level:2} against {below:8} {score.points / score.games:6.1%} {score.elo:+5.0f} Elo")


def times(game: str, level: int, arguments: argparse.Namespace) -> None:
    seconds = []
    for seed in range(arguments.games or 2):
        position, player = new_game(game), new_player(f"level:{level}", seed)
        while position.to_move is not None and not (answer := player.think(position)).resign:
            seconds.append(answer.seconds)
            position.play(answer.move)
    print(f"{level:2} mean {statistics.mean(seconds):.3f} s, slowest {max(seconds):.3f} s")


def adaptive(game: str, level: int, arguments: argparse.Namespace) -> None:
    found, later = [], []
    for run in range(arguments.runs or 10):
        series = Series(new_game(game), arguments.games or 28, arguments.seed + run)
        history = RatingHistory(level_set_of(series.start))
        for pairing in map(series.pairing, range(series.games)):
            if pairing.index == PLACEMENT_GAMES:
                found.append(history.level)
            players = f"level:{level}", f"level:{history.level}"
            outcome = play_pairing(series.start, pairing, *players, StopFlag())[1]
            history.add(history.level, points_of(pairing.a_side, outcome.winner))
        later += [result.points for result in history.results[PLACEMENT_GAMES:]]
    near = sum(abs(each - level) <= 1 for each in found)
    print(f"{level:2} within one level in {near} of {len(found)} runs;", end=" ")
    print(f"then scores {statistics.mean(later):.1%} of {len(later)} games")


def main() -> None:
    parts = {part.__name__: part for part in (steps, times, adaptive)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("game")
    parser.add_argument("levels", type=int, nargs="*")
    parser.add_argument("--games", type=int)
    parser.add_argument("--runs", type=int, help="each with a seed of its own")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args()
    for level in arguments.levels or level_set_of(new_game(arguments.game)).numbers:
        parts[arguments.part](arguments.game, level, arguments)


if __name__ == "__main__":
    main()
