/* Counts and reverses bits, with the compiler's built-in functions where it has them. */
#ifndef HM_BITS_H
#define HM_BITS_H

#include <stdint.h>

#include "compiler.h"

INLINE int ones_in(uint32_t bits)
{
#if HAS_GNU_C
    return __builtin_popcount(bits);
#else
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
#endif
}

INLINE uint32_t reverse_bits_of_bytes(uint32_t bits)
{
    bits = (bits & 0x0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f);
    bits = (bits & 0x33333333) << 2 | (bits >> 2 & 0x33333333);
    return (bits & 0x55555555) << 1 | (bits >> 1 & 0x55555555);
}

INLINE uint32_t reverse_bytes(uint32_t bits)
{
    return bits << 24 | (bits & 0xff00) << 8 | (bits >> 8 & 0xff00) | bits >> 24;
}

/* The rest count the zeros below the lowest one or above the highest, so `bits` must not be 0. */

INLINE int zeros_below(uint32_t bits)
{
#if HAS_GNU_C
    return __builtin_ctz(bits);
#else
    return ones_in(~bits & (bits - 1));
#endif
}

INLINE int zeros_above(uint32_t bits)
{
#if HAS_GNU_C
    return __builtin_clz(bits);
#else
    for (int shift = 1; shift < 32; shift *= 2)
        bits |= bits >> shift;
    return ones_in(~bits);
#endif
}

INLINE int zeros_below_64(uint64_t bits)
{
#if HAS_GNU_C
    return __builtin_ctzll(bits);
#else
    return (uint32_t)bits ? zeros_below((uint32_t)bits) : 32 + zeros_below((uint32_t)(bits >> 32));
#endif
}

INLINE int zeros_above_64(uint64_t bits)
{
#if HAS_GNU_C
    return __builtin_clzll(bits);
#else
    return bits >> 32 ? zeros_above((uint32_t)(bits >> 32)) : 32 + zeros_above((uint32_t)bits);
#endif
}

#endif
