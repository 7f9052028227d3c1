"""Ownership: who ends up with each point, over many playouts of one board."""

from libc.stdint cimport int16_t

from plyground.games.go.board cimport (
    CELLS, NO_POINT, Board, is_suicide, neighbour, opponent, place
)
from plyground.games.go.playouts cimport play_heavy
from plyground.games.go.set_up cimport empty_point, set_up
from plyground.games.knowledge cimport Playout
from plyground.games.position cimport EMPTY, FIRST, SECOND
from plyground.games.rng cimport Rng

cdef enum:
    MAX_PLAYOUTS = 1024  # in one call, which nothing can interrupt


cdef class OwnershipMap:
    cdef Board start
    cdef int colour, last  # who moves first in a playout, and the point played before that
    cdef Rng rng
    cdef int owners[CELLS]  # Black's wins of each cell, less White's
    cdef readonly list leads
    cdef readonly long long moves

    def __cinit__(self, goban, int colour, move=None, ko=None):
        cdef int16_t captured[CELLS]
        if not FIRST <= colour <= SECOND:
            raise ValueError("there is no such colour")
        self.colour, self.last, self.rng, self.leads = colour, NO_POINT, Rng(colour), []
        set_up(&self.start, goban)
        if ko is not None:
            self.start.ko = empty_point(&self.start, ko)
        if move is not None:
            self.colour, self.last = opponent(colour), empty_point(&self.start, move)
            if is_suicide(&self.start, self.last, colour):
                raise ValueError("the move is suicide")
            place(&self.start, self.last, colour, captured)

    def extend(self, int playouts):
        cdef Board board
        cdef Playout playout
        cdef int i
        cdef int leads[MAX_PLAYOUTS]
        if not 0 <= playouts <= MAX_PLAYOUTS:
            raise ValueError("there is no such number of playouts")
        with nogil:
            for i in range(playouts):
                board = self.start
                play_heavy(&board, self.colour, 0, self.last, CELLS, self.rng, &playout)
                leads[i] = tally(&board, self.owners)
                self.moves += playout.length
        self.leads.extend([leads[i] for i in range(playouts)])

    @property
    def ownership(self):
        cells, playouts = self.start.size * self.start.size, max(len(self.leads), 1)
        return [<double>self.owners[cell] / playouts for cell in range(cells)]


def mean_ownership(one, other):
    return [(a + b) / 2 for a, b in zip(one, other, strict=True)]


def mean(values, points):
    return sum([values[point] for point in points]) / len(points)


cdef int tally(const Board* board, int* owners) noexcept nogil:
    """Adds 1 for each of Black's points and -1 for each of White's, and gives their sum."""
    cdef int cell, i, point, seen, owner, lead = 0
    for cell in range(board.size * board.size):
        point = board.point_of[cell]
        seen = 1 << board.colour[point]
        if board.colour[point] == EMPTY:  # a played-out board has no larger spaces to speak of
            for i in range(4):
                seen |= 1 << board.colour[neighbour(point, i)]
        owner = (seen >> FIRST & 1) - (seen >> SECOND & 1)
        owners[cell] += owner
        lead += owner
    return lead
