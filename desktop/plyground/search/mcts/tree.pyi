from typing import final

@final
class Tree:
    """The nodes of a Monte Carlo search. Only the kernels look inside."""

@final
class TreeCache:
    """What a search has grown below the move that it chose, for the next one to start from."""
