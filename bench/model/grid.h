/* A grid: some of the settings, each with a list of values. It stands for every combination of
 * them. The command line, a command's defaults and a suite's entries are all grids.
 *
 * It is a plain value, since its lists are scratch lists and their texts are interned. Settings go
 * by their names, which must be right. */
#pragma once

#include "model/setting.h"

/* Starts as zeros. */
struct grid {
    struct texts lists[MOST_SETTINGS]; /* in the order of all_settings() */
};

/* From words such as "kind=circle,ray step=2"; NULL gives an empty one. */
struct grid grid_of(const char *words);

/* From an object of settings, in which any value may be a list. The values are not checked. */
bool grid_from_json(json_t *object, struct grid *grid, struct error *error);

/* `under`, with the lists that `over` has in place of its own. */
struct grid grid_over(const struct grid *over, struct grid under);

/* Empty if the grid lacks the setting. */
const struct texts *grid_values(const struct grid *grid, const char *setting);

static inline bool grid_has(const struct grid *grid, const char *setting)
{
    return grid_values(grid, setting)->count;
}

/* Gives a setting one value, or none for NULL. */
void grid_set(struct grid *grid, const char *setting, const char *value);

/* Adds a value to a list that no other grid shares. */
void grid_add(struct grid *grid, const char *setting, const char *value);

/* Replaces each folder in "map" with the maps that it holds. */
bool grid_expand_folders(struct grid *grid, struct error *error);
