"""Elo, Glicko-2, the sequential probability ratio test, and a person's rating history."""
