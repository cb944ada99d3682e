/* What follows from rows taken together: their order, the Pareto fronts, an index's pay-back, and
 * the shards that are missing. */
#pragma once

#include "results/results.h"

/* Puts the rows in the order of their jobs, keeps the later of two with one case and CPU, and fills
 * in what is derived. Call it before any view, and before the results are written. */
void results_rank(struct results *results);

/* Below 0 if a table lists `a` first: by method, then samples, then step. */
int compare_rows_in_table(const struct result *a, const struct result *b);

/* A scratch list that points into the results. */
struct row_list {
    const struct result **items;
    size_t count;
    const char *key; /* what the rows of a group share; interned */
};

struct row_lists ITEMS_OF(struct row_list);

#define FOR_EACH_ROW(row, list)                                                             \
    for (const struct result *const *row##_at = (list)->items, *(row);                      \
         row##_at && row##_at < (list)->items + (list)->count && ((row) = *row##_at, true); \
         row##_at++)

/* Puts a row in the group that has this key, or else in a new last one. Returns its place. */
size_t add_to_group(struct row_lists *groups, const char *key, const struct result *row);

/* The groups of rows that agree in some parts. */
struct row_lists group_rows(const struct row_list *rows, unsigned parts);

/* A scratch list of each panel's rows, in the order of a table. A map's panels are together. The
 * results must be ranked. */
struct row_lists results_panels(const struct results *results);

struct panel_traits {
    bool has_plain, has_index, has_threads; /* in any of its rows */
    bool is_cold;                 /* its only times are cold ones, which then stand for its costs */
    const struct result *fullest; /* scored on the most queries, as all are but for the time cap */
};

struct panel_traits panel_traits(const struct row_list *panel);

size_t results_map_count(const struct results *results);

/* The row of its panel that differs from this one in its index setting alone, or NULL. */
const struct result *result_twin(const struct row_list *panel, const struct result *row);

/* The CPU of a run; NULL if all the runs had one CPU, so that it need not be named. */
const char *results_cpu_to_name(const struct results *results, size_t run);

/* A scratch list with a sentence for each job of which some shards are absent. */
struct texts results_missing_shards(const struct results *results);

bool results_are_interrupted(const struct results *results);

/* Whether no run was interrupted and no shard is missing. */
bool results_are_whole(const struct results *results);
