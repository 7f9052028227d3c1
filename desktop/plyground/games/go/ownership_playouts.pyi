from plyground.games.rng import Rng

def sample(
    size: int,
    cells: bytes,
    colour: int,
    rng: Rng,
    playouts: int,
    move: int | None = None,
    ko: int | None = None,
) -> tuple[list[int], list[int], int]:
    """Black's wins of each cell less White's, its lead on area in each playout, the moves played.

    `colour` starts, with `move` if one is given, and may not retake on `ko`. It releases the GIL.
    """
