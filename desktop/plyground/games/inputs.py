"""The shapes of the inputs that a game gives to learned evaluators.

Stored models depend on what each feature, plane and scalar means. To change that, give the family
another name. Games share a model exactly when they share its family, which is worded for people.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class FeatureSpec:
    """The features of a linear evaluator, which has a weight for each feature at each stage."""

    family: str
    stages: int
    size: int
    """The number of weights in one stage."""
    is_table: bool = False
    """Whether each position has one feature, which it shares only with its mirror images."""
    mlp_inputs: int = 0
    """The number of inputs of an MLP, where one can learn more than the features allow."""

    @property
    def families(self) -> tuple[str, ...]:
        return (self.family,)


@dataclass(frozen=True)
class InputSpec:
    """The inputs of a network: a board, from the view of the side to move."""

    family: str
    rows: int
    cols: int
    planes: int
    """The number of facts that are true or false of each cell."""
    scalars: int
    """The number of figures about the whole game. The first is the points the side is given."""
    symmetries: int = 8
    """How many of the board's symmetries, from the first, the rules keep."""
    is_any_size: bool = False
    """Whether the family has boards of every size, and so not just one spec."""

    @property
    def cells(self) -> int:
        return self.rows * self.cols

    @property
    def families(self) -> tuple[str, ...]:
        """The families of the networks that suit the board: those for its size, and for any."""
        sized = (f"{self.family} on {self.rows}x{self.cols}",)
        return (*sized * self.is_any_size, self.family)
