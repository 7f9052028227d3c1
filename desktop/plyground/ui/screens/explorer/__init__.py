"""The explorer: a search, step by step, on a tree of small boards."""
