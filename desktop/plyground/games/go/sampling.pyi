from plyground.games.rng import Rng

def sample(
    size: int,
    cells: bytes,
    colour: int,
    rng: Rng,
    playouts: int,
    move: int | None = None,
    ko: int | None = None,
) -> tuple[list[int], list[int]]:
    """For each cell, Black's wins of it less White's; and Black's lead on area in each playout.

    `colour` starts, with `move` if one is given, and may not retake on `ko`. It releases the GIL.
    """
