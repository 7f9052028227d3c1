"""A residual network that judges a board: its design, and the way to run it."""
