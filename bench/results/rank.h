/* What follows from rows taken together: their order, the Pareto fronts, an index's pay-back, and
 * the shards that are missing. */
#pragma once

#include "results/results.h"

/* Puts the rows in the order of their jobs, keeps the later of two with one case and CPU, and fills
 * in what is derived. Call it before any view, and before the results are written. */
void results_rank(struct results *results);

/* Below 0 if a table lists `a` first: by method, then samples, then step. */
int compare_rows_in_table(const struct result *a, const struct result *b);

/* The rows of one panel, in the order in which a table lists them. */
struct panel {
    const struct result **items;
    size_t count;
};

struct panels {
    struct panel *items;
    size_t count;
};

/* A map's panels are together. They point into the results, which must be ranked. */
struct panels results_panels(const struct results *results);
void panels_free(struct panels *panels);

/* Whether it has a row of the plain engine. */
bool panel_has_plain(const struct panel *panel);

size_t results_map_count(const struct results *results);

/* Whether two rows of a panel differ in their index setting alone. */
bool result_is_twin(const struct result *a, const struct result *b);

/* Adds a sentence to `missing` for each job of which some shards are absent. */
void results_missing_shards(const struct results *results, struct texts *missing);

bool results_are_interrupted(const struct results *results);

/* Whether no run was interrupted and no shard is missing. */
bool results_are_whole(const struct results *results);
