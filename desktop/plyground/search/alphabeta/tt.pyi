from typing import final

@final
class TranspositionTable:
    """What a search has learnt about positions. Only the kernels look inside."""
