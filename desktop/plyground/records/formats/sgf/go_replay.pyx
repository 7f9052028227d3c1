"""Replays the steps of a Go record under any rule set, noting a ko or a suicide and going on."""

from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memset

from plyground.games.position cimport BLOCKED, EMPTY, FIRST, SECOND

from collections import namedtuple

cdef enum:  # as in steps.py
    CELL = 0x1FF
    CONTENT_SHIFT = 9
    SET_UP = 1 << 11

cdef enum:
    LARGEST = 19
    STRIDE = LARGEST + 1  # one border column serves both sides
    POINTS = (LARGEST + 2) * STRIDE + 1
    SEEN = 4  # added to a stone while its chain is searched

cdef int[4] AROUND = [-STRIDE, -1, 1, STRIDE]

ReplayResult = namedtuple("Verdict", "cells captures occupied ko suicide")


cdef inline int point_of(int cell, int size) noexcept nogil:
    return (cell // size + 1) * STRIDE + cell % size + 1


cdef int capture_if_surrounded(uint8_t* board, int start) noexcept nogil:
    """Removes the chain on `start` if it has no liberty, and returns the number removed."""
    cdef int16_t chain[POINTS]
    cdef int i, other, colour = board[start], count = 1, done = 0
    cdef bint has_liberty = False
    chain[0] = start
    board[start] += SEEN
    while done < count and not has_liberty:
        for i in range(4):
            other = chain[done] + AROUND[i]
            has_liberty |= board[other] == EMPTY
            if board[other] == colour:
                board[other] += SEEN
                chain[count] = other
                count += 1
        done += 1
    for i in range(count):
        board[chain[i]] = colour if has_liberty else EMPTY
    return 0 if has_liberty else count


def replay(int size, list steps not None):
    cdef uint8_t board[POINTS]
    cdef uint8_t cells[LARGEST * LARGEST]
    cdef int[3] lost = [0, 0, 0]  # by colour
    cdef int i, cell, step, point, colour, enemy, count, taken, taken_at = 0
    cdef int lone_stone = 0, lone_capture = 0  # of the last move, if it took exactly one stone
    occupied = ko = suicide = None
    if not 1 <= size <= LARGEST:
        raise ValueError("there is no such board")
    memset(board, BLOCKED, POINTS)
    for cell in range(size * size):
        board[point_of(cell, size)] = EMPTY
    for index, step in enumerate(steps):
        cell, colour = step & CELL, step >> CONTENT_SHIFT & 3
        if colour == BLOCKED or (colour == EMPTY and not step & SET_UP):
            raise ValueError("there is no such step")
        if cell >= size * size or step & SET_UP:
            if cell < size * size:
                board[point_of(cell, size)] = colour
            lone_stone = 0
            continue
        point, enemy, taken = point_of(cell, size), FIRST + SECOND - colour, 0
        if board[point] != EMPTY:
            occupied = index
            break
        board[point] = colour
        for i in range(4):
            if board[point + AROUND[i]] == enemy:
                count = capture_if_surrounded(board, point + AROUND[i])
                taken += count
                taken_at = point + AROUND[i] if count else taken_at
        lost[enemy] += taken
        if taken == 1 and taken_at == lone_stone and point == lone_capture and ko is None:
            ko = index
        lone_stone, lone_capture = (point if taken == 1 else 0), taken_at
        count = capture_if_surrounded(board, point)
        lost[colour] += count
        if count and suicide is None:
            suicide = index
    for cell in range(size * size):
        cells[cell] = board[point_of(cell, size)]
    return ReplayResult(cells[: size * size], (lost[SECOND], lost[FIRST]), occupied, ko, suicide)
