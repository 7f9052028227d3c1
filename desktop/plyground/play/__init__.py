"""Games in progress and series of them, with no window."""
