from typing import final

@final
class TableCache:
    """Where `pvs` leaves its transposition table for the next move. It is for one evaluator."""
