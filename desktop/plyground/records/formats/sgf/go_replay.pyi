from typing import NamedTuple

class ReplayResult(NamedTuple):
    """Faults are given as the index of the first step that has them, or None."""

    cells: bytes
    captures: tuple[int, int]
    """The stones that Black and White have taken."""
    occupied: int | None
    """The replay ends before this step."""
    ko: int | None
    suicide: int | None

def replay(size: int, steps: list[int]) -> ReplayResult: ...
