"""Who plays each side of a game."""

from collections.abc import Mapping

from plyground.errors import ModelError
from plyground.games import Position, Side
from plyground.players import Player, new_player, parse_player
from plyground.players.player import BasePlayer
from plyground.spec import HUMAN, Spec


class Lineup:
    """The two players. A person can take a machine's side over, and hand it back.

    In a game that `is_resumed`, a machine whose model is gone is left out until it is loaded.
    """

    def __init__(
        self, specs: Mapping[Side, str], seeds: Mapping[Side, int], is_resumed: bool = False
    ) -> None:
        self._first_specs = {side: parse_player(specs[side]) for side in Side}
        self._first_machines: dict[Side, Player] = {}
        self._seeds = seeds
        self.hand_back()
        for side in Side:
            try:
                self._make(side)
            except ModelError:
                if not is_resumed:
                    raise

    @property
    def humans(self) -> list[Side]:
        return [side for side in Side if self.specs[side].name == HUMAN]

    @property
    def is_taken_over(self) -> bool:
        return self.specs != self._first_specs

    def load(self, side: Side, position: Position) -> None:
        """Makes sure that a side has its player. Raises if the model is gone or does not suit."""
        if isinstance(machine := self._make(side), BasePlayer):
            try:
                machine.check(position)
            except ModelError:
                del self.machines[side], self._first_machines[side]
                raise

    def replace(self, side: Side, spec: str) -> None:
        """Gives a side to another player for the rest of the game."""
        self.specs[side] = self._first_specs[side] = parse_player(spec)
        self.machines.pop(side, None)
        self._first_machines.pop(side, None)
        self._make(side)

    def _make(self, side: Side) -> Player | None:
        if side not in self.humans and side not in self.machines:
            machine = new_player(self.specs[side], seed=self._seeds[side])
            self.machines[side] = self._first_machines[side] = machine
        return self.machines.get(side)

    def take_over(self, side: Side) -> None:
        del self.machines[side]
        self.specs[side] = parse_player(HUMAN)

    def hand_back(self) -> None:
        self.specs: dict[Side, Spec] = dict(self._first_specs)
        self.machines: dict[Side, Player] = dict(self._first_machines)
