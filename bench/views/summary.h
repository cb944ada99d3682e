/* Results as a person reads them: a table for each map and question, then the advice. */
#pragma once

#include "results/rank.h"
#include "views/table.h"

/* The results must be ranked. */
void view_results(struct view *view, const struct results *results);

/* Some parts of view_results: what the tables' marks mean; hyperfine's exports; and the failures
 * and missing shards, which is true if a shard is missing. */
void view_key(struct view *view, const struct results *results);
void view_processes(struct view *view, const struct results *results);
bool view_gaps(struct view *view, const struct results *results);

/* Each stress scene's tables, and its largest crowds, with which a report ends. */
void view_stress(struct view *view, const struct stress_results *stress);
void view_stress_verdicts(struct view *view, const struct stress_results *stress);

/* One panel's heading, table and notes. `cpu` is named unless it is NULL. */
void view_panel(struct view *view, const struct panel *panel, const char *cpu);

/* "circle on caves: 16,384 queries, placement free, radius 2:16". */
const char *panel_title(const struct panel *panel);

/* "hitmask 1.0.0 (commit), compiler, on CPU". */
const char *run_words(const struct run *run);
