"""The hill-climbing lab."""
