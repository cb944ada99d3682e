/* The vector operations that kernels are written in. Arithmetic is the compiler's own (GCC vector
 * extensions); a backend's header supplies the few operations below, which must agree bit for bit
 * on numbers that are not NaN. The one exception is that min_f, max_f and least_lane may give
 * either of +0 and -0 when they meet both.
 *
 *   vf, vi, vu       LANES floats, int32_t or uint32_t; LANE(v, i) is one of them
 *   vmask            a truth value per lane
 *
 *   less, at_most, equal, less_i, equal_i     comparisons, false for NaN
 *   both, either, without                     a & b, a | b, a & ~b
 *   lane_bits                                 a mask as an integer, lane 0 in bit 0
 *   pick, pick_i                              mask ? a : b
 *   min_f, max_f, min_i, max_i, max_u, abs_f, sqrt_f, to_float, least_lane, sum_lanes
 *   floor_i, floor_f                          within int32_t; floor_f may give -0 for -0
 *   leading_zeros, trailing_zeros             32 or more for 0
 *   count_ones, funnel                        funnel(low, high, n) is (high:low) >> n, n < 32
 *   shift_left                                a << n for n >= 0; 0 if n is 32 or more
 *   gather                                    32 bits from base + offset, in bytes
 *   lookup8                                   table[index & 7]
 *   permute                                   a[index], or anything for an index that is no lane
 *   permute4                                  a[index & 3], where a repeats its first four lanes
 *   compress                                  the mask's lanes, moved to the front
 *   load_bytes, store_bytes                   a byte a lane
 *
 * A backend may also define HAS_PARTIAL, with load_partial, store_partial and store_partial_bytes,
 * HAS_LOOKUP32, with lookup32 for a table of 32 words held in registers, and HAS_TALLY, with its
 * own tally_ones and sum_tally.
 */
#ifndef HM_SIMD_H
#define HM_SIMD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "bits.h"

#if defined(BACKEND_avx512)
#define LANES 16
#elif defined(BACKEND_avx2)
#define LANES 8
#elif defined(BACKEND_neon) || defined(BACKEND_simd128)
#define LANES 4
#else
#define LANES 1
#endif

/* GCC for Windows keeps vectors on a stack that it has not aligned for them (its bug 54412). These
 * assembler macros turn its aligned moves into unaligned ones, which are as quick. */
#if LANES > 4 && defined(_WIN32) && !defined(__clang__)
__asm__(".ifndef .Lhm_moves_are_unaligned\n"
        ".set .Lhm_moves_are_unaligned, 1\n"
        ".macro vmovaps operands:vararg\n vmovups \\operands\n.endm\n"
        ".macro vmovapd operands:vararg\n vmovupd \\operands\n.endm\n"
        ".macro vmovdqa operands:vararg\n vmovdqu \\operands\n.endm\n"
        ".macro vmovdqa32 operands:vararg\n vmovdqu32 \\operands\n.endm\n"
        ".macro vmovdqa64 operands:vararg\n vmovdqu64 \\operands\n.endm\n"
        ".endif");
#endif

#if LANES == 1
typedef float vf;
typedef int32_t vi;
typedef uint32_t vu;
#define LANE(v, i) ((void)(i), (v))
#else
#define LANE(v, i) ((v)[i])
typedef float vf __attribute__((vector_size(4 * LANES)));
typedef int32_t vi __attribute__((vector_size(4 * LANES)));
typedef uint32_t vu __attribute__((vector_size(4 * LANES)));

INLINE vf to_float(vi v)
{
    return __builtin_convertvector(v, vf);
}

INLINE vf abs_f(vf v)
{
    return (vf)((vi)v & INT32_MAX);
}
#endif

/* Only AVX-512 has registers for masks. Elsewhere a mask is what a comparison gives. */
#ifndef BACKEND_avx512
/* clang-format off */
#if LANES == 1
typedef bool vmask;
INLINE vmask without(vmask a, vmask b) { return a & !b; }
#else
typedef vi vmask;
INLINE vmask without(vmask a, vmask b) { return a & ~b; }
#endif

INLINE vmask less(vf a, vf b)          { return a < b; }
INLINE vmask at_most(vf a, vf b)       { return a <= b; }
INLINE vmask equal(vf a, vf b)         { return a == b; }
INLINE vmask less_i(vi a, vi b)        { return a < b; }
INLINE vmask equal_i(vi a, vi b)       { return a == b; }
INLINE vmask both(vmask a, vmask b)    { return a & b; }
INLINE vmask either(vmask a, vmask b)  { return a | b; }
/* clang-format on */
#endif

#if defined(BACKEND_avx512)
#include "avx512.h"
#elif defined(BACKEND_avx2)
#include "avx2.h"
#elif defined(BACKEND_neon)
#include "neon.h"
#elif defined(BACKEND_simd128)
#include "simd128.h"
#else
#include "scalar.h"
#endif

INLINE vf splat(float value)
{
    return value - (vf){0};
}

INLINE vi splat_i(int32_t value)
{
    return value + (vi){0};
}

INLINE vi load_i(const void *from)
{
    vi v;
    memcpy(&v, from, sizeof v);
    return v;
}

INLINE void store_i(void *to, vi v)
{
    memcpy(to, &v, sizeof v);
}

INLINE vi as_bits(vf v)
{
    return load_i(&v);
}

INLINE vf from_bits(vi bits)
{
    vf v;
    memcpy(&v, &bits, sizeof v);
    return v;
}

INLINE vf load(const float *from)
{
    return from_bits(load_i(from));
}

INLINE void store(float *to, vf v)
{
    store_i(to, as_bits(v));
}

/* 0, 1, 2, ... */
INLINE vi lane_numbers(void)
{
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_i(numbers);
}

INLINE vmask first_lanes(size_t count)
{
    return less_i(lane_numbers(), splat_i(count < LANES ? (int32_t)count : LANES));
}

INLINE bool any(vmask mask)
{
    return lane_bits(mask) != 0;
}

INLINE size_t count_lanes(vmask mask)
{
    return LANES == 1 ? lane_bits(mask) : (size_t)ones_in(lane_bits(mask));
}

INLINE vmask is_zero(vi v)
{
    return equal_i(v, splat_i(0));
}

INLINE vmask is_odd(vi v)
{
    return equal_i(v & 1, splat_i(1));
}

INLINE vi clamp_i(vi v, int32_t low, int32_t high)
{
    return min_i(max_i(v, splat_i(low)), splat_i(high));
}

/* A tally counts the ones in up to MAX_TALLY vectors. It starts as zeros. */
#define MAX_TALLY 31

#ifndef HAS_TALLY
INLINE vu tally_ones(vu tally, vu bits)
{
    return tally + (vu)count_ones(bits);
}

INLINE int32_t sum_tally(vu tally)
{
    return sum_lanes((vi)tally);
}
#endif

#ifndef HAS_PARTIAL
INLINE vi load_partial(const void *from, size_t count)
{
    int32_t lanes[LANES] = {0};
    for (size_t i = 0; i < count; i++)
        memcpy(&lanes[i], (const char *)from + 4 * i, 4);
    return load_i(lanes);
}

INLINE void store_partial(void *to, vi v, size_t count)
{
    memcpy(to, &v, 4 * count);
}

INLINE void store_partial_bytes(uint8_t *to, vi v, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] = (uint8_t)LANE(v, i);
}
#endif

/* These four touch no more than the `left` elements that remain of a caller's array. */

INLINE vi load_some(const void *from, size_t left)
{
    return USUALLY(left >= LANES) ? load_i(from) : load_partial(from, left);
}

INLINE vf load_some_f(const float *from, size_t left)
{
    return from_bits(load_some(from, left));
}

INLINE void store_some(void *to, vi v, size_t left)
{
    if (USUALLY(left >= LANES))
        store_i(to, v);
    else
        store_partial(to, v, left);
}

INLINE void store_some_bytes(uint8_t *to, vi v, size_t left)
{
    if (USUALLY(left >= LANES))
        store_bytes(to, v);
    else
        store_partial_bytes(to, v, left);
}

/* These two write a whole vector, so a list needs LANES elements of slack. */

INLINE void append_i(void *end, vmask keep, vi v)
{
    store_i(end, compress(keep, v));
}

INLINE void append(float *end, vmask keep, vf v)
{
    append_i(end, keep, as_bits(v));
}

#endif
