"""Play board games against minimax, alpha-beta and Monte Carlo tree search."""
