/* The arrays that kernels/contacts.c sorts circles in. */
#ifndef HM_WORKSPACE_H
#define HM_WORKSPACE_H

#include "compiler.h"
#include "hitmask.h"

#define LEAST_BUCKETS 64

struct circle {
    float x, y, r;
    uint32_t row;
};

struct circle_columns {
    float *x, *y, *r;
    uint32_t *row;
};

struct hm_workspace {
    size_t capacity; /* circles */
    size_t memory;
    void *block;

    struct circle_columns by_class;
    struct circle *scattered;     /* one class, by bucket */
    struct circle_columns sorted; /* the same, as columns */
    uint32_t *buckets;            /* of each circle in the class */
    uint32_t *starts;             /* of each bucket, and one past the last */
};

/* The buckets for a class of `count` circles: a power of two. */
static inline uint32_t bucket_count(size_t count)
{
    uint32_t buckets = LEAST_BUCKETS;
    while (buckets < count)
        buckets *= 2;
    return buckets;
}

/* Errors: HM_OVER_LIMIT, HM_NO_MEMORY; the workspace is then as it was. */
hm_status hm_workspace_reserve(hm_workspace *workspace, size_t circles);

#endif
