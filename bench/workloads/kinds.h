/* Every kind, and the workloads that they belong to. */
#pragma once

#include "model/workload.h"

/* In the order in which --help lists them. */
/* clang-format off */
#define EACH_KIND(KIND) \
    KIND(point) \
    KIND(circle_pair) \
    KIND(box_pair) \
    KIND(circle) \
    KIND(point_distance) \
    KIND(circle_distance) \
    KIND(ray) \
    KIND(cast) \
    KIND(nearest) \
    KIND(overlap) \
    KIND(sight) \
    KIND(scan) \
    KIND(footprint) \
    KIND(footprint_distance) \
    KIND(motion) \
    KIND(signed) \
    KIND(normal) \
    KIND(push) \
    KIND(move) \
    KIND(box_move) \
    KIND(walk) \
    KIND(contacts) \
    KIND(agents)
/* clang-format on */

#define DECLARE_KIND(name) extern const struct kind name##_kind;
EACH_KIND(DECLARE_KIND)

extern const struct workload queries_workload, contacts_workload, crowds_workload;
