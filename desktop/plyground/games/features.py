"""The shape of the weights that a game can learn."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FeatureSpec:
    """A position's value is the sum of the weights of its features, among those of its stage.

    Stored models depend on what each index means. To change that, give the family another name.
    """

    family: str
    """Games share a model just when they share this. It is worded for people."""
    stages: int
    size: int
    """The weights in one stage."""
    is_table: bool = False
    """Each position has one feature, which it shares only with its mirror images."""
