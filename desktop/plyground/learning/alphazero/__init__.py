"""AlphaZero's loop, in which a network learns any game from its own play."""
