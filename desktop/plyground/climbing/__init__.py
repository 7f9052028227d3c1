"""Local search on N-queens, the 8-puzzle and a landscape. It minimizes h, and 0 is a solution."""
