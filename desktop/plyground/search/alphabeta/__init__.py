"""Minimax and the alpha-beta searches, which look a fixed number of moves ahead."""
