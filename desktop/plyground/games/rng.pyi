class Rng:
    """A stream of random numbers. With no seed it starts from the system's entropy."""

    def __init__(self, seed: int | None = None) -> None: ...
    def below(self, bound: int) -> int:
        """A whole number from 0 to `bound - 1`."""
    def split(self) -> Rng:
        """A new stream, seeded from this one, for another thread to own."""
