/* bitboard.pxd's moves and flips, with one of the four kinds of line in each lane of a register. */

#include <stdint.h>

static uint64_t ply_rays[64][8] __attribute__((aligned(64), unused));

#if defined(__x86_64__)

#include <immintrin.h>

#define WIDE static __attribute__((target("avx2"), unused))
#define AND _mm256_and_si256
#define OR _mm256_or_si256
#define BUT_NOT(a, b) _mm256_andnot_si256(b, a)
#define UP _mm256_sllv_epi64
#define DOWN _mm256_srlv_epi64
#define STEPS(times) _mm256_set_epi64x(9 * times, 8 * times, 7 * times, times)
#define IS_ZERO(a) _mm256_cmpeq_epi64(a, _mm256_setzero_si256())

WIDE inline uint64_t ply_any_lane(__m256i lanes) {
    __m128i half = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
    return _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half)));
}

WIDE uint64_t ply_wide_run_ends(uint64_t own, uint64_t other) {
    const int64_t inner = 0x7E7E7E7E7E7E7E7E;
    __m256i starts = _mm256_set1_epi64x(own);
    __m256i through = AND(_mm256_set1_epi64x(other), _mm256_set_epi64x(inner, -1, inner, inner));
    __m256i pairs_up = AND(through, UP(through, STEPS(1))), pairs_down = DOWN(pairs_up, STEPS(1));
    __m256i up = AND(through, UP(starts, STEPS(1))), down = AND(through, DOWN(starts, STEPS(1)));
    up = OR(up, AND(through, UP(up, STEPS(1))));
    down = OR(down, AND(through, DOWN(down, STEPS(1))));
    for (int i = 0; i < 2; i++) {
        up = OR(up, AND(pairs_up, UP(up, STEPS(2))));
        down = OR(down, AND(pairs_down, DOWN(down, STEPS(2))));
    }
    return ply_any_lane(OR(UP(up, STEPS(1)), DOWN(down, STEPS(1))));
}

/* `rays` has the four rays up from the new disc, and then the four down from it. */
WIDE uint64_t ply_wide_flips(const uint64_t *rays, uint64_t own, uint64_t other) {
    __m256i owns = _mm256_set1_epi64x(own), others = _mm256_set1_epi64x(other);
    __m256i up = _mm256_loadu_si256((const __m256i *)rays);
    __m256i down = _mm256_loadu_si256((const __m256i *)rays + 1);

    /* Upwards, the run ends at the lowest square of the ray that is not the other side's. */
    __m256i stops = BUT_NOT(up, others);
    __m256i below = _mm256_add_epi64(stops, _mm256_set1_epi64x(-1));
    up = BUT_NOT(AND(up, BUT_NOT(below, stops)), IS_ZERO(AND(BUT_NOT(stops, below), owns)));

    /* Downwards it ends at the highest, which no subtraction finds; so that square is smeared. */
    __m256i past = BUT_NOT(down, others);
    past = OR(past, DOWN(past, STEPS(1)));
    past = OR(past, DOWN(past, STEPS(2)));
    past = OR(past, DOWN(past, STEPS(4)));
    __m256i run = BUT_NOT(down, past);
    down = BUT_NOT(run, IS_ZERO(AND(AND(DOWN(run, STEPS(1)), down), owns)));
    return ply_any_lane(OR(up, down));
}

#undef WIDE
#undef AND
#undef OR
#undef BUT_NOT
#undef UP
#undef DOWN
#undef STEPS
#undef IS_ZERO

#else

#define ply_wide_run_ends(own, other) 0
#define ply_wide_flips(rays, own, other) 0

#endif
