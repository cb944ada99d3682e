/* Every object is one block: its struct, then its arrays, each starting on a cache line. */
#ifndef HM_MEMORY_H
#define HM_MEMORY_H

#include <stddef.h>
#include <stdint.h>

#define CACHE_LINE 64

/* Lays arrays out in a block, or with no block, only adds up their size. */
struct layout {
    char *block;
    uint64_t size;
};

/* NULL if there is no block, or the array is empty. A cache line of slack follows it, so that a
 * vector may be read or written at its last element. */
static inline void *lay_array(struct layout *layout, uint64_t count, size_t each)
{
    const uint64_t start = (layout->size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    layout->size = start + count * each + CACHE_LINE;
    return layout->block && count ? layout->block + start : NULL;
}

#define LAY_ARRAY(layout, array, count) ((array) = lay_array(layout, count, sizeof *(array)))

/* An uninitialised block to release with hm_release, or NULL. */
void *hm_allocate(uint64_t size);
void hm_release(void *block);

#endif
