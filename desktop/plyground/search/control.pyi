from plyground.games import Position, Side

MAX_THREADS: int

def check_can_move(position: Position) -> Side:
    """The side to move. Raises unless this is a game that is still going on."""
