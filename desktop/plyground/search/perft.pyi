from plyground.games import Position

def perft(position: Position, depth: int) -> int:
    """How many move sequences of exactly `depth` plies there are. A pass is a ply."""
