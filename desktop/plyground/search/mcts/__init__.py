"""The Monte Carlo tree searches: UCT, RAVE and PUCT."""
