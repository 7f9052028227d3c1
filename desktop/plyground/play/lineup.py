"""Who plays each side of a game."""

from collections.abc import Mapping

from plyground.games import Side
from plyground.players import Player, new_player, parse_player
from plyground.spec import HUMAN, Spec


class Lineup:
    """The two players. A person can take a machine's side over, and hand it back."""

    def __init__(self, specs: Mapping[Side, str], seeds: Mapping[Side, int]) -> None:
        self._first_specs = {side: parse_player(specs[side]) for side in Side}
        self._first_machines = {
            side: new_player(str(spec), seed=seeds[side])
            for side, spec in self._first_specs.items()
            if spec.name != HUMAN
        }
        self.hand_back()

    @property
    def humans(self) -> list[Side]:
        return [side for side in Side if side not in self.machines]

    @property
    def is_taken_over(self) -> bool:
        return self.specs != self._first_specs

    def take_over(self, side: Side) -> None:
        del self.machines[side]
        self.specs[side] = parse_player(HUMAN)

    def hand_back(self) -> None:
        self.specs: dict[Side, Spec] = dict(self._first_specs)
        self.machines: dict[Side, Player] = dict(self._first_machines)
