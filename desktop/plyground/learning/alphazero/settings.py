"""The settings of a run of self-play."""

from typing import NamedTuple

from plyground.models.network.architecture import MAX_BLOCKS, MAX_CHANNELS, Shape
from plyground.search.mcts.gumbel import MAX_SIMULATIONS

SIMULATIONS = 16
SHAPE = Shape(blocks=2, channels=32)
RATE = 0.01
PARENT_RATE = 0.001
"""The rate for a network that has learned already, which a higher one would first spoil."""
MIN_RATE, MAX_RATE, MAX_EXPLORATION = 1e-6, 10, 10


class Settings(NamedTuple):
    simulations: int = SIMULATIONS
    """For each move of self-play."""
    blocks: int = SHAPE.blocks
    channels: int = SHAPE.channels
    rate: float = RATE
    """The learning rate."""
    exploration: float = 1
    """The scale of the Gumbel noise. At 1 the moves to search are a fair sample of the policy."""

    @property
    def shape(self) -> Shape:
        return Shape(self.blocks, self.channels)

    def checked(self) -> "Settings":
        """Raises ValueError for one that is out of range."""
        wholes = zip(self, (MAX_SIMULATIONS, MAX_BLOCKS, MAX_CHANNELS), strict=False)
        if not (
            all(type(value) is int and 0 < value <= most for value, most in wholes)
            and MIN_RATE <= self.rate <= MAX_RATE
            and 0 <= self.exploration <= MAX_EXPLORATION
        ):
            raise ValueError("a setting is out of range")
        return self
