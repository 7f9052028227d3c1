"""What a network is shown of a game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class InputSpec:
    """A square board that may be turned and mirrored, from the view of the side to move.

    Stored models depend on what each plane and term means. To change that, give the family another
    name.
    """

    family: str
    """Games share a network just when they share this. It is worded for people."""
    size: int
    planes: int
    """Facts that are true or false of each cell."""
    terms: int
    """Numbers about the whole game. The first is the points that the side is given."""
