"""Turns a spec into a Player."""
