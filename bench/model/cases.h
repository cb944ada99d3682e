/* Lists of cases. */
#pragma once

#include "model/case.h"
#include "model/grid.h"

#define GRID_MAX 100000 /* combinations, on one map */
#define CASES_MAX 1000000

/* Starts as zeros. */
struct cases {
    struct bench_case *items;
    size_t count;
    json_t *names; /* the set of those that cases_add has added */
};

void cases_free(struct cases *cases);

/* Adds a settled case, unless it has added one of that name before. */
void cases_add(struct cases *cases, const struct bench_case *work);

/* Adds the combinations of `given`, over those of `defaults` (which may be NULL). Under "units":
 * "world" the given lengths are metres, while the defaults stay pixels. A combination that makes no
 * sense, such as a ring for a ray, is left out; if that leaves none, it is an error. */
bool cases_add_grid(struct cases *cases, const struct grid *defaults, const struct grid *given,
                    struct error *error);

/* The first combination, not settled: for commands that take one value of each setting. */
bool grid_first(const struct grid *defaults, const struct grid *given, struct bench_case *work,
                struct error *error);

/* A scratch list of the places of the cases that agree in some parts, in the order of their first
 * cases. */
struct case_groups {
    struct case_group ITEMS_OF(size_t) * items;
    size_t count;
};

struct case_groups cases_group(const struct cases *cases, unsigned parts);
