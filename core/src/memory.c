#include "memory.h"

#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

#define HUGE_PAGE ((size_t)2 << 20)

void *hm_allocate(uint64_t size)
{
    if (size > SIZE_MAX / 2)
        return NULL;
    size_t alignment = size >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    void *block;
    if (posix_memalign(&block, alignment, (size_t)size) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    /* Queries land all over a large table, so small pages would cost a TLB miss each. */
    if (alignment == HUGE_PAGE)
        (void)madvise(block, (size_t)size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return block;
}
