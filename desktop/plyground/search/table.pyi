from typing import final

@final
class Table:
    """What a search has learnt about positions. Only the kernels look inside."""
