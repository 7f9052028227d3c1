"""Rates the players of a tournament together, by Bradley and Terry's model."""

from collections.abc import Collection, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from plyground.rating.elo import SCALE, Z_95, Score
from plyground.system.csv_file import csv_bytes

MAX_STEPS = 200
MAX_STEP = 1
PRECISION = 1e-9


class Rating(NamedTuple):
    """A player's Elo, on a scale whose mean is 0, with its 95% interval."""

    elo: float
    interval: tuple[float, float]


class Row(NamedTuple):
    player: str
    elo: float
    interval: tuple[float, float]
    points: float
    games: int
    against: list[float | None]
    """Its points against each row's player."""
    place: int
    """Its index in the list of players."""
    faults: Mapping[str, int] = {}
    """The games that it has forfeited, by their cause."""
    seconds: float = 0
    """The time that it has taken for all its moves."""

    @property
    def forfeits(self) -> int:
        return sum(self.faults.values())


def standings(
    players: Sequence[str],
    table: Sequence[Sequence[Score]],
    pairs: Collection[tuple[int, int]] = (),
) -> list[Row]:
    """The rows of the table, the best player first. Without `pairs`, all players meet."""
    met = {*pairs, *((b, a) for a, b in pairs)} or {*permutations(range(len(table)), 2)}
    fitted = ratings(table)
    order = sorted(range(len(table)), key=lambda place: -round(fitted[place].elo, 6))
    return [
        Row(
            players[place],
            *fitted[place],
            sum(score.points for score in table[place]),
            sum(score.games for score in table[place]),
            [table[place][other].points if (place, other) in met else None for other in order],
            place,
        )
        for place in order
    ]


def as_csv(rows: Sequence[Row]) -> bytes:
    """The table as CSV. Each text starts with a known name or a count, and so is no formula."""
    header = ["player", "elo", "low", "high", "points", "games", *(row.player for row in rows)]
    lines = []
    for row in rows:
        figures = (round(each) for each in (row.elo, *row.interval))
        causes = "; ".join(f"{count} × {cause}" for cause, count in row.faults.items())
        conduct = row.forfeits, round(row.seconds, 3), causes
        lines.append([row.player, *figures, row.points, row.games, *row.against, *conduct])
    return csv_bytes([*header, "forfeits", "seconds", "causes"], lines)


def ratings(table: Sequence[Sequence[Score]]) -> list[Rating]:
    """Fits ratings to `table`, each player's score against each. A draw counts as half a win.

    Every player is also given one draw, shared among its opponents, which keeps all ratings finite.
    """
    size = len(table)
    points = np.array([[score.points for score in row] for row in table])
    points += (1 - np.eye(size)) / 2 / (size - 1)
    games, strengths = points + points.T, np.zeros(size)
    for _ in range(MAX_STEPS):  # Newton's method
        expected = (1 + np.tanh((strengths[:, None] - strengths) / 2)) / 2
        information = games * expected * expected.T
        covariance = np.linalg.pinv(np.diag(information.sum(1)) - information, 1e-12)
        step = covariance @ (points - games * expected).sum(1)
        strengths += step / max(abs(step).max() / MAX_STEP, 1)
        if abs(step).max() < PRECISION:
            break
    half_widths = Z_95 * SCALE * np.sqrt(covariance.diagonal())
    return [
        Rating(elo, (elo - half_width, elo + half_width))
        for elo, half_width in zip((SCALE * strengths).tolist(), half_widths.tolist(), strict=True)
    ]
