/* Results as a person reads them: a table for each map and question, then the advice. */
#pragma once

#include "results/advice.h"
#include "views/table.h"

/* The results must be ranked. */
void view_results(struct view *view, const struct results *results);

/* The same in about a screenful: where there is advice, only the best of the settings behind it. */
void view_results_briefly(struct view *view, const struct results *results);

/* Some parts of view_results: what the tables' marks mean; hyperfine's exports; and the failures,
 * interruptions and missing shards. */
void view_key(struct view *view, const struct results *results);
void view_processes(struct view *view, const struct results *results);
void view_gaps(struct view *view, const struct results *results);

/* Each stress scene's tables, and its largest crowds, with which a report ends. */
void view_stress(struct view *view, const struct stress_results *stress);
void view_stress_verdicts(struct view *view, const struct stress_results *stress);

/* One panel's heading, table and notes. `cpu` is named unless it is NULL. */
void view_panel(struct view *view, const struct row_list *panel, const char *cpu);

/* Says what the time cap has kept from being measured in full, if anything. */
void view_shortfalls(struct view *view, const struct row_list *panel);

/* Every setting of an advice, with its worst figure over the maps and that map's name. */
void view_worst_maps(struct view *view, const struct advice *advice);

/* The lines "keep your loop" and "switch to exact"; nothing for a workload that grows. Where
 * another engine's times stand in for a loop's, the first names that engine. */
void view_choices(struct view *view, const struct advice *advice);

/* One table of each question's front: the settings than which none is both cheaper and better. */
void view_fronts(struct view *view, const struct advices *advices);

/* What to tell a user who gave no budget; NULL if none was assumed. */
const char *assumed_budget_words(const struct advices *advices);

/* How fast the largest size of a workload that grows is, in a sentence; NULL if none was timed. */
const char *growth_words(const struct row_lists *panels);

/* "caves (1024 x 1024)". */
const char *map_words(const struct result *row);

/* "circle on caves: 16,384 queries, placement free, radius 2:16". */
const char *panel_title(const struct row_list *panel);

/* "hitmask VERSION (commit), compiler, on CPU". */
const char *run_words(const struct run *run);
