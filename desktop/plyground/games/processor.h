/* Finds out at run time what the processor can do, so that one build runs on all of them. */

#ifndef PLYGROUND_PROCESSOR_H
#define PLYGROUND_PROCESSOR_H

#include <stdint.h>

/* Whether this module may use AVX2 and the bit instructions of its time. A module that is compiled
   for them is loaded only where they are. In any other, it is off until the module turns it on. */
#ifdef __AVX2__
#define ply_wide 1
#define ply_set_wide(on) (void)(on)
#else
static int ply_wide;
#define ply_set_wide(on) (ply_wide = (on))
#endif

#if defined(__x86_64__)

#include <cpuid.h>

static inline int ply_can_be_wide(void) {
    const unsigned basics = bit_POPCNT | bit_AVX | bit_OSXSAVE, sse_and_avx_state = 6;
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basics) != basics) return 0;
    /* The system must also save the wide registers when it changes threads. */
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & sse_and_avx_state) != sse_and_avx_state) return 0;
    const unsigned wanted = bit_AVX2 | bit_BMI | bit_BMI2;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & wanted) == wanted;
}

static inline int ply_count_bits(uint64_t bits) {
#ifdef __AVX2__
    return __builtin_popcountll(bits);
#endif
    if (__builtin_expect(!ply_wide, 0)) return __builtin_popcountll(bits);
    /* Volatile, or the compiler might run it ahead of the test. */
    __asm__ volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
    return (int)bits;
}

#else

#define ply_can_be_wide() 0
#define ply_count_bits __builtin_popcountll

#endif
#endif
