/* This backend's table of kernels. */
#include "kernel.h"

/* Only some instruction sets can fuse a multiply and an add, so each backend tries for itself. */
static bool kernels_round_as_written(void)
{
    return rounds_as_written();
}

#define QUERY_ENTRY(kind, method, name) [kind][method] = KERNEL(name),
#define OTHER_ENTRY(type, name) .name = KERNEL(name),

const struct kernels KERNEL(kernels) = {
    .queries = {EACH_EXACT_KERNEL(QUERY_ENTRY) EACH_INEXACT_KERNEL(QUERY_ENTRY)},
    .rounds_as_written = kernels_round_as_written,
    EACH_OTHER_KERNEL(OTHER_ENTRY)};
