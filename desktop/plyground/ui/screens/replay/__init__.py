"""A recorded game, move by move."""
