/* This backend's table of kernels. */
#include "kernel.h"

/* Only some instruction sets can fuse a multiply and an add, so each backend tries for itself. */
static bool kernels_round_as_written(void)
{
    return rounds_as_written();
}

#define ENTRY(type, name) .name = KERNEL(name),

const struct kernels KERNEL(kernels) = {.rounds_as_written = kernels_round_as_written,
                                        EACH_KERNEL(ENTRY)};
