#include "workloads/kinds.h"

#define LIST_KIND(name) &name##_kind,
const struct kind *const kinds[] = {EACH_KIND(LIST_KIND)};
const size_t kind_count = sizeof kinds / sizeof(const struct kind *);
