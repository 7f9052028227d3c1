"""State and work that several screens share."""
