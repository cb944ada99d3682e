/* The vector operations, each wrapped so that its results do not depend on the count of lanes. */
#ifndef SIMD_OPERATIONS_H
#define SIMD_OPERATIONS_H

#include <stdint.h>

enum { OPERANDS = 4096, MOST_LANES = 16 };

struct operands {
    float a[OPERANDS], b[OPERANDS];   /* any number but NaN, and often equal */
    float a_or_nan[OPERANDS];         /* as `a`, with some NaN */
    float small[OPERANDS];            /* within the range of an int32_t */
    int32_t i[OPERANDS], j[OPERANDS]; /* any bits, and often equal */
};

struct operation {
    const char *name; /* NULL ends a table */
    /* `results` is OPERANDS + MOST_LANES long. */
    void (*run)(const struct operands *in, int32_t *results);
};

#endif
