from plyground.games.position import Position

class Evaluator:
    """What a search asks about a leaf. It is made for all the positions of one game spec."""

    scale: int
    unit: int
    def __init__(self, position: Position) -> None: ...
    @property
    def has_spreads(self) -> bool:
        """Whether it knows its errors by depth and stage, so that the solver can estimate."""
    def evaluate(self, position: Position) -> int:
        """The first side's score. `unit` of it is 1 in a report, and `scale` is a clear lead."""
