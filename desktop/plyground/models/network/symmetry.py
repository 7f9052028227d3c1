"""The eight images of a square board."""

from functools import cache

import numpy as np
from numpy.typing import NDArray


@cache
def images(size: int) -> NDArray[np.int64]:
    """For each image, where each move comes from; the pass is last. Neighbours differ most."""
    grid = np.arange(size**2).reshape(size, size)
    grids = (np.rot90(side, turns) for turns in (0, 2, 1, 3) for side in (grid, grid[::-1, ::-1].T))
    return np.array([np.append(each, size**2) for each in grids])
