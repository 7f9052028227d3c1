"""The searches, each written once for all games."""
