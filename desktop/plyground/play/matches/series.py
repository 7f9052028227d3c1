"""A series of games between two players, A and B: who plays what, and the running score."""

import random
from collections import Counter
from dataclasses import dataclass

from plyground.errors import PlygroundError
from plyground.games import Position, Side
from plyground.play.matches.openings import Opening, choose_openings
from plyground.rating.elo import Score

MAX_GAMES = 100_000
SEED_BITS = 31
WIN, DRAW, LOSS = 1.0, 0.5, 0.0


def seed_or_random(seed: int | None) -> int:
    return random.getrandbits(SEED_BITS) if seed is None else seed


def points_of(side: Side, winner: Side | None) -> float:
    return DRAW if winner is None else WIN if winner is side else LOSS


@dataclass(frozen=True)
class Pairing:
    """One game of a series."""

    index: int
    a_side: Side
    opening: Opening
    """The moves to play from the start before the players take over."""
    seed: int

    @property
    def seeds(self) -> dict[Side, int]:
        """The seed of each side's player in this game."""
        return {self.a_side: self.seed, self.a_side.other: self.seed + 1}


class Series:
    """The pairings and results. Sides alternate, A first, and each opening is played twice."""

    def __init__(self, start: Position, games: int, seed: int | None = None) -> None:
        if not 1 <= games <= MAX_GAMES:
            raise PlygroundError(f"a series has from 1 to {MAX_GAMES} games, not {games}")
        if games > 1 and start.to_move is None:
            raise PlygroundError("a series cannot start from a finished game")
        self.start = start.copy()
        self.games = games
        self.results: list[float] = []
        """A's points in each finished game, in the order of `record`."""
        self._tally: Counter[float] = Counter()
        rng = random.Random(seed)
        self._seeds = [rng.getrandbits(SEED_BITS) for _ in range(games)]
        self._openings = choose_openings(start, (games + 1) // 2, rng) if games > 1 else [()]

    def pairing(self, index: int) -> Pairing:
        """Game `index`, counted from 0."""
        pair, is_return = divmod(index, 2)
        side, openings = Side.SECOND if is_return else Side.FIRST, self._openings
        return Pairing(index, side, openings[pair % len(openings)], self._seeds[index])

    def record(self, pairing: Pairing, winner: Side | None) -> None:
        """Counts a finished game. `winner` is None for a draw."""
        points = points_of(pairing.a_side, winner)
        self.results.append(points)
        self._tally[points] += 1

    def retract(self) -> None:
        """Takes the last recorded game out of the score."""
        self._tally[self.results.pop()] -= 1

    @property
    def score(self) -> Score:
        """A's wins, draws and losses so far."""
        return Score(self._tally[WIN], self._tally[DRAW], self._tally[LOSS])
