/* What a kind's file builds on. */
#pragma once

#include "engines/classic.h"
#include "engines/library.h"
#include "engines/plain.h"
#include "workloads/common/generate.h"
#include "workloads/common/hostile.h"
#include "workloads/common/rounding.h"
#include "workloads/kinds.h"
#include "workloads/queries/sketch.h"

/* Defines the loops over a batch for NAME_kind, from its two functions for one row. */
#define ROW_LOOPS(name, answer_single, answer_classic) \
    SINGLES_LOOP(name, answer_single)                  \
    CLASSIC_LOOP(name, answer_classic)

/* The members of NAME_kind that name its workload, its call for a batch and its ROW_LOOPS. */
#define ROW_QUERY(name, run_library)                                                    \
    .workload = &queries_workload, .library = (run_library), .singles = name##_singles, \
    .classic = name##_classic
