"""Trains a network for Go, from records or from a teacher."""
