"""Go's rule sets, and the few points in which they differ."""

from dataclasses import dataclass
from enum import Enum, auto


class Superko(Enum):
    """The repetitions that are forbidden, beyond retaking a ko at once."""

    NONE = auto()
    """A longer cycle ends the game with no result."""
    POSITIONAL = auto()
    """Any earlier board."""
    SITUATIONAL = auto()
    """An earlier board with the same side to move."""


class Compensation(Enum):
    """White's points for N handicap stones."""

    NONE = "0"
    ALL = "N"
    ALL_BUT_ONE = "N-1"

    def points(self, handicap: int) -> int:
        if self is Compensation.NONE:
            return 0
        return max(handicap - (self is Compensation.ALL_BUT_ONE), 0)


@dataclass(frozen=True)
class Rules:
    title: str
    """Its name in SGF."""
    by_area: bool
    superko: Superko = Superko.NONE
    compensation: Compensation = Compensation.NONE
    allows_suicide: bool = False
    """Whether a chain of two or more stones may take its own last liberty."""
    has_pass_stones: bool = False
    """Whether a pass gives the opponent a prisoner. White must then be the last to pass."""
    removes_dead: bool = True
    """Whether dead stones come off for the count. If not, they must be captured."""

    @property
    def usual_komi(self) -> float:
        return 7.5 if self.by_area else 6.5


RULES = {
    "chinese": Rules("Chinese", True, Superko.POSITIONAL, Compensation.ALL),
    "japanese": Rules("Japanese", False),
    "korean": Rules("Korean", False),
    "aga": Rules("AGA", True, Superko.SITUATIONAL, Compensation.ALL_BUT_ONE, has_pass_stones=True),
    "nz": Rules("NZ", True, Superko.SITUATIONAL, allows_suicide=True),
    "tromp-taylor": Rules(
        "Tromp-Taylor", True, Superko.POSITIONAL, allows_suicide=True, removes_dead=False
    ),
}
"""The rule sets, by their names in a spec."""
