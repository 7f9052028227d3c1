class TreeCache:
    """The subtree below the move that a search chose, for the next search to start from."""
