from typing import NamedTuple

class ReplayResult(NamedTuple):
    """The board after a replay, and the index of the first step to break each rule, or None."""

    cells: bytes
    captures: tuple[int, int]
    """The stones that Black and White have taken."""
    occupied: int | None
    """The replay ends before this step."""
    ko: int | None
    suicide: int | None

def replay(size: int, steps: list[int]) -> ReplayResult: ...
