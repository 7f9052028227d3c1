"""Trains the network for 9x9 Go, from records or from a teacher."""
