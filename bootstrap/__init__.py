"""Builds and starts Plyground from its source, with nothing but the standard library."""
