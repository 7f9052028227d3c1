"""A sweep: the variants of one spec, each played against the same opponents and openings."""

import itertools
import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from plyground.errors import SpecError
from plyground.games import Position
from plyground.play.game_loop import Effort, Result
from plyground.play.matches.match import play_pairing
from plyground.play.matches.series import DRAW, LOSS, WIN, Pairing, Series, points_of
from plyground.players import StopFlag, check_player, parse_player
from plyground.players.files import absolute
from plyground.rating.elo import Score, expected_score
from plyground.system.csv_file import csv_bytes
from plyground.system.pool import WorkerPool

MAX_ROWS = 1000
_CHOICES = re.compile(r"\{([^{}]*)\}")


class Variant(NamedTuple):
    player: str
    values: tuple[str, ...]
    """The one that it takes from each pair of braces."""


class Row(NamedTuple):
    variant: Variant
    against: str
    results: Score
    effort: Effort
    forfeits: int

    @property
    def score(self) -> float:
        return self.results.points / self.results.games

    @property
    def interval(self) -> tuple[float, float]:
        low, high = map(expected_score, self.results.interval)
        return min(low, self.score), max(high, self.score)

    def fields(self) -> dict[str, object]:
        """The nodes and the seconds are the means for a move."""
        moves = max(self.effort.moves, 1)
        return {
            "player": self.variant.player,
            "against": self.against,
            "score": self.score,
            "interval": self.interval,
            "games": self.results.games,
            "nodes": self.effort.nodes / moves,
            "seconds": self.effort.seconds / moves,
            "forfeits": self.forfeits,
        }


def variants_of(pattern: str) -> list[Variant]:
    """Each spec of a pattern such as `mcts:sims={10,100},c={0.5,2}`."""
    parts = _CHOICES.split(pattern)
    if re.search(r"[{}]", "".join(parts[::2])):
        raise SpecError("the braces do not match; write the values as in mcts:c={0.2,1,5}")
    choices = [[*dict.fromkeys(map(str.strip, each.split(",")))] for each in parts[1::2]]
    if math.prod(map(len, choices)) > MAX_ROWS:
        raise SpecError(f"a sweep has at most {MAX_ROWS:,} players")
    variants: dict[str, Variant] = {}
    for values in itertools.product(*choices):
        text = "".join(a + b for a, b in zip(parts[::2], (*values, ""), strict=True))
        variants.setdefault(player := str(parse_player(text)), Variant(player, values))
    return [*variants.values()]


class Sweep:
    """Another thread may read `rows` and `played` while it is being played."""

    def __init__(
        self, start: Position, pattern: str, against: Sequence[str], games: int, seed: int | None
    ) -> None:
        self.pattern, self._series = pattern, Series(start, games, seed)
        self._matches = [
            *itertools.product(variants_of(pattern), (str(parse_player(a)) for a in against))
        ]
        for player in dict.fromkeys(
            each for own, other in self._matches for each in (own.player, other)
        ):
            check_player(player, start.spec)
        self.size, self.played, self.rows = len(self._matches) * games, 0, list[Row]()

    def play(
        self, pool: WorkerPool, on_game: Callable[[Result], object] = lambda result: None
    ) -> None:
        results = pool.run(self._jobs(pool.stop))
        for variant, against in self._matches:
            points, effort, forfeits = [], Effort(), 0
            for index, result in enumerate(itertools.islice(results, self._series.games)):
                side = self._series.pairing(index).a_side
                points.append(points_of(side, result.winner))
                effort, self.played = effort.plus(result.efforts[side]), self.played + 1
                forfeits += bool(result.fault) and result.winner is not side
                on_game(result)
            score = Score(*map(points.count, (WIN, DRAW, LOSS)))
            self.rows = [*self.rows, Row(variant, against, score, effort, forfeits)]

    def _jobs(self, stop: StopFlag | None) -> Iterator[Callable[[], Result]]:
        for (variant, against), index in itertools.product(
            self._matches, range(self._series.games)
        ):
            players = absolute(variant.player), absolute(against)
            yield partial(_result, self._series.start, self._series.pairing(index), *players, stop)


def _result(start: Position, pairing: Pairing, a: str, b: str, stop: StopFlag | None) -> Result:
    return play_pairing(start, pairing, a, b, stop)[1]


def as_csv(rows: Sequence[Row]) -> bytes:
    """A spec starts with a known name, so no spreadsheet sees a formula."""
    keys = "player", "against", "score", "low", "high", "games", "nodes", "seconds", "forfeits"
    fields = (row.fields() | {"low": row.interval[0], "high": row.interval[1]} for row in rows)
    return csv_bytes(keys, (map(each.get, keys) for each in fields))
