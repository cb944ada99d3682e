#include "kernel.h"

#define ENTRY(type, name) .name = KERNEL(name),

const struct kernels KERNEL(kernels) = {EACH_KERNEL(ENTRY)};
