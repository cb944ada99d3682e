/* What every kernel file starts from. Each is compiled once per backend, with BACKEND set. */
#ifndef HM_KERNEL_H
#define HM_KERNEL_H

#include <math.h>

#include "backend.h"
#include "simd/simd.h"

#ifndef BACKEND
#define BACKEND scalar
#endif

/* KERNEL(circle_ring) is hm_circle_ring_avx2, so that a profile names the query and the backend. */
#define KERNEL(name) KERNEL_OF(name, BACKEND)
#define KERNEL_OF(name, backend) KERNEL_PASTE(name, backend)
#define KERNEL_PASTE(name, backend) hm_##name##_##backend

#define DECLARE_QUERY(kind, method, name) query_kernel KERNEL(name);
#define DECLARE_OTHER(type, name) type KERNEL(name);
EACH_EXACT_KERNEL(DECLARE_QUERY)
EACH_INEXACT_KERNEL(DECLARE_QUERY)
EACH_OTHER_KERNEL(DECLARE_OTHER)

/* A kernel passes over this many rows at a time, keeping lists of the ones that need more work.
 * The lists live on the stack and stay in the first-level cache. */
#define BATCH 256

/* An array of a list, with room for the whole vector that `append` writes at its end. */
#define LIST(type, name) _Alignas(64) type name[BATCH + LANES]

/* Loads `size` bytes, up to 4, at each byte offset of a list, which is a whole number of vectors
 * long. Plain loads in a pass of their own are quicker than gather instructions, and have more
 * cache misses in flight. */
INLINE void fetch_sized(int32_t *restrict words, const void *base, const int32_t *restrict offsets,
                        size_t count, size_t size)
{
    for (size_t first = 0; first < count; first += LANES) {
        UNROLL(16)
        for (size_t i = 0; i < LANES; i++) {
            int32_t word = 0;
            memcpy(&word, (const char *)base + offsets[first + i], size);
            KEEP_SCALAR(word);
            words[first + i] = word;
        }
    }
}

INLINE void fetch(int32_t *restrict words, const void *base, const int32_t *restrict offsets,
                  size_t count)
{
    fetch_sized(words, base, offsets, count, sizeof *words);
}

/* This costs about a cycle a lane, so it pays only for a table that is not in cache. */
INLINE void prefetch_lanes(const void *base, vi offsets)
{
    _Alignas(64) int32_t lanes[LANES];
    store_i(lanes, offsets);
    /* Reading the lanes back from memory is quicker than taking them out of the vector. */
    const volatile int32_t *offset = lanes;
    UNROLL(16)
    for (size_t i = 0; i < LANES; i++)
        PREFETCH((const char *)base + offset[i]);
}

/* Adds the numbers of the chosen lanes of the vector at `first` to a list. Returns its new count.
 */
INLINE size_t list_lanes(int32_t *list, size_t count, vmask lanes, size_t first)
{
    append_i(list + count, lanes, lane_numbers() + (int32_t)first);
    return count + count_lanes(lanes);
}

/* Unlike fminf and fmaxf, these are one instruction. */
INLINE float lesser_f(float a, float b)
{
    return a < b ? a : b;
}

INLINE float greater_f(float a, float b)
{
    return a > b ? a : b;
}

INLINE size_t at_most_batch(size_t count)
{
    return count < BATCH ? count : BATCH;
}

#endif
