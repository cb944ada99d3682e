/* Every object is one block: its struct, then its arrays, each starting on a cache line. */
#ifndef HM_MEMORY_H
#define HM_MEMORY_H

#include <stddef.h>
#include <stdint.h>

#define CACHE_LINE 64

/* Adds an array to a block of *size bytes, and returns where it starts. A cache line of slack
 * follows it, so that a vector may be read or written at its last element. */
static inline size_t reserve(uint64_t *size, uint64_t bytes)
{
    uint64_t start = (*size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    *size = start + bytes + CACHE_LINE;
    return (size_t)start;
}

static inline void *array_at(void *block, size_t offset)
{
    return (char *)block + offset;
}

/* Lays arrays out in a block, or with no block, only adds up their size. */
struct layout {
    void *block;
    uint64_t size;
};

/* NULL if there is no block, or the array is empty. */
static inline void *lay_array(struct layout *layout, uint64_t count, size_t each)
{
    const size_t start = reserve(&layout->size, count * each);
    return layout->block && count ? array_at(layout->block, start) : NULL;
}

#define LAY_ARRAY(layout, array, count) ((array) = lay_array(layout, count, sizeof *(array)))

/* An uninitialised block to release with hm_release, or NULL. */
void *hm_allocate(uint64_t size);
void hm_release(void *block);

#endif
