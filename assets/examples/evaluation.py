"""An evaluation of your own. Try it with: alphabeta:depth=4,eval=evaluation.py"""

from plyground import Side


def evaluate(position):
    """Returns the first side's lead, from -1000 to 1000. The game is never over here.

    position.moves_of(side)  the moves that a side would have, as numbers of cells
    position.pieces(side)    the cells that hold its pieces; a cell is row * position.cols + column
    position.array()         the board as rows: 0 is empty, 1 and 2 are the sides, 3 is blocked
    position.to_move         Side.FIRST or Side.SECOND
    """
    return len(position.moves_of(Side.FIRST)) - len(position.moves_of(Side.SECOND))
