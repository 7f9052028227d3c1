"""The patterns whose weights Othello learns: lines and corners, read as numbers in base three."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int32_t

from plyground.games.symmetry cimport transform

# Each also stands for its turns and mirror images.
cdef tuple PATTERNS = (
    "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2",
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
    "e1 f2 g3 h4",
)


cdef list images_of(str pattern):
    """Its squares in order, under each of the board's symmetries."""
    squares = [8 * (int(name[1]) - 1) + ord(name[0]) - ord("a") for name in pattern.split()]
    order = (0, 2, 1, 3, 4, 5, 6, 7)  # Stored weights depend on it.
    return [tuple([transform(square, 8, 8, each) for square in squares]) for each in order]


cdef int init_tables() except -1:
    """Gives the number of weights in a stage."""
    cdef int lane = 0, start = 0, digit, square, bits
    for pattern in PATTERNS:
        images = images_of(pattern)
        for image in {frozenset(image): image for image in images}.values():
            for digit, square in enumerate(image):
                for bits in range(16):
                    DIGITS[square // 4][bits][lane] += (bits >> square % 4 & 1) * int(3 ** digit)
            STARTS[lane] = start - block_of(lane)
            lane += 1
        start += int(3 ** len(images[0]))
    return start + 2 * MOBILITIES


cdef bytes list_canonical():
    """For each index, the lower of it and the one for the same discs read from the other end."""
    cdef bytes block = PyBytes_FromStringAndSize(NULL, STAGE_SIZE * sizeof(int32_t))
    cdef int32_t* canonical = <int32_t*><char*>block
    cdef int[10] powers
    cdef int index, digit, rest, mirrored, length, start = 0
    for index in range(STAGE_SIZE):
        canonical[index] = index
    for pattern in PATTERNS:
        images = images_of(pattern)
        first, length = images[0], len(images[0])
        for image in [each for each in images if set(each) == set(first)]:
            for digit in range(length):
                powers[digit] = int(3 ** image.index(first[digit]))
            for index in range(int(3 ** length)):
                rest, mirrored = index, 0
                for digit in range(length):
                    mirrored += rest % 3 * powers[digit]
                    rest //= 3
                canonical[start + index] = min(canonical[start + index], start + mirrored)
        start += int(3 ** length)
    return block


STAGE_SIZE = init_tables()
