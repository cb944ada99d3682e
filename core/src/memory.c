/* Asks the C library for posix_memalign and madvise, which ISO C lacks. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#endif

#include "memory.h"

#include <stdlib.h>

#if defined(_WIN32)
#include <malloc.h>
#elif defined(__linux__)
#include <sys/mman.h>
#endif

#define HUGE_PAGE ((size_t)2 << 20)

static void *allocate_aligned(size_t alignment, size_t size)
{
#if defined(_WIN32)
    return _aligned_malloc(size, alignment);
#elif defined(__linux__) || defined(__APPLE__)
    void *block;
    return posix_memalign(&block, alignment, size) == 0 ? block : NULL;
#else
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
#endif
}

void *hm_allocate(uint64_t size)
{
    if (size > SIZE_MAX / 2)
        return NULL;
#ifdef MADV_HUGEPAGE
    /* Queries land all over a large table, so small pages would cost a TLB miss each. */
    if (size >= HUGE_PAGE) {
        void *block = allocate_aligned(HUGE_PAGE, (size_t)size);
        if (block)
            (void)madvise(block, (size_t)size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
        return block;
    }
#endif
    return allocate_aligned(CACHE_LINE, (size_t)size);
}

void hm_release(void *block)
{
#if defined(_WIN32)
    _aligned_free(block);
#else
    free(block);
#endif
}
