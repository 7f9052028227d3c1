"""The Arena: a round robin, its live boards and its standings."""
