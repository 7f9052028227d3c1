from typing import final

@final
class Tree:
    """The nodes of a Monte Carlo search. Only the kernels look inside."""
