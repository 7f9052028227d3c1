"""Local search on N-queens, the 8-puzzle and a landscape. It always lowers h; 0 is solved."""
