"""Reads out whether a chain lives, by putting a few questions to the exact local search."""

from collections.abc import Callable
from typing import NamedTuple

from plyground.games.go.goban import EMPTY, Goban, Points, opponent
from plyground.games.go.local_search import LocalSearch, Proof
from plyground.games.scoring import Reading, Status
from plyground.system.stop import StopFlag

HORIZONS = (3, 4, 5)
"""The liberties that a chain in the open tries to get. With three it is out of a ladder."""
HORIZON_SHARE = 8
"""The budget is this many times what each of those tries may take."""
NO_HORIZON = 19 * 19
MAX_ENCLOSURE = 24
"""The most empty points around a chain that is enclosed: it cannot escape, and may be in seki."""


class Problem(NamedTuple):
    """A chain whose fate is in question."""

    goban: Goban
    target: int
    """One of its stones."""
    safe: Points = frozenset()
    """The stones that are taken to be alive, as the wall around a problem is."""
    allows_suicide: bool = False


class Reader:
    """Answers questions about one problem. What it proves for one serves the next."""

    def __init__(self, problem: Problem, stop: StopFlag | None = None) -> None:
        goban, target = problem.goban, problem.target
        self._search = LocalSearch(*problem, stop or StopFlag())
        self._defender = goban.cells[target]
        self._attacker = opponent(self._defender)
        liberties = len(goban.liberties(goban.chain_at(target)))
        enclosures = goban.enclosures(self._defender)
        self._enclosure = next(each for each in enclosures if target in each)
        empty = sum(goban.cells[point] == EMPTY for point in self._enclosure)
        self.is_enclosed = empty <= MAX_ENCLOSURE
        self._horizons = [each for each in HORIZONS if each > liberties and not self.is_enclosed]

    @property
    def nodes(self) -> int:
        return self._search.nodes

    def read(self, colour: int, nodes: int, ko: int | None = None) -> Reading:
        """The chain's status if `colour` moves first, and may not retake `ko`."""
        end = self.nodes + nodes
        at_best = self._prove(colour, self._defender, ko, 2 * nodes // 3)
        if at_best and at_best.winner == self._attacker:
            return self._reading(Status.DEAD, at_best)
        at_worst = self._prove(colour, self._attacker, ko, end - self.nodes)
        if at_worst is None:
            return Reading(Status.UNKNOWN)
        if at_worst.winner == self._attacker:
            if at_best is None or at_best.horizon:
                return Reading(Status.UNKNOWN)
            return self._reading(Status.KO, at_best if colour == self._defender else at_worst)
        if at_worst.horizon:
            return self._reading(Status.ESCAPES, at_worst)
        if self.is_enclosed:
            question = colour, self._defender, ko, NO_HORIZON, self._enclosure
            if self._search.prove(*question, (end - self.nodes) // 4).winner == self._attacker:
                return self._reading(Status.SEKI, at_worst)
        return self._reading(Status.ALIVE, at_worst)

    def capture(self, colour: int, nodes: int, ko: int | None = None) -> Proof | None:
        """The proof that it is captured if `colour` moves first, whoever has the ko threats."""
        proof = self._prove(colour, self._defender, ko, nodes)
        return proof if proof and proof.winner == self._attacker else None

    def dies_without_threats(self, colour: int, nodes: int) -> bool:
        """Whether it is captured if `colour` moves first and neither side has a ko threat."""
        proof = self._prove(colour, EMPTY, None, nodes)
        return proof is not None and proof.winner == self._attacker

    def _prove(self, colour: int, master: int, ko: int | None, nodes: int) -> Proof | None:
        """The best proof within the budget: a final one, or else the one with most liberties."""
        end, best = self.nodes + nodes, None
        for horizon in self._horizons:
            proof = self._search.prove(colour, master, ko, horizon, None, nodes // HORIZON_SHARE)
            if not proof.winner:
                break
            if not proof.horizon:
                return proof
            best = proof
        proof = self._search.prove(colour, master, ko, NO_HORIZON, None, end - self.nodes)
        return proof if proof.winner else best

    def _reading(self, status: Status, proof: Proof) -> Reading:
        return Reading(status, proof.line, proof.horizon, proof.assumes_safe)


def status_of_captors(
    problem: Problem, walls_around: Callable[[Points], Points], nodes: int, stop: StopFlag
) -> Status | None:
    """SEKI or DEAD, where that is the best that the chains around the target can get.

    The target can then be captured to no purpose, as stones in a nakade can, and so is not dead.
    """
    goban, found = problem.goban, set()
    border = goban.border(goban.chain_at(problem.target))
    for chain in (each for each in goban.chains if each & border):
        reader = Reader(problem._replace(target=min(chain), safe=walls_around(chain)), stop)
        status = reader.read(goban.colour_of(chain), nodes).status if reader.is_enclosed else None
        if status not in (Status.SEKI, Status.DEAD):
            return None
        found.add(status)
    return Status.SEKI if Status.SEKI in found else next(iter(found), None)
